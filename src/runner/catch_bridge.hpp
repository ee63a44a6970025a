// Connects a Run to Catch2, which selects and calls the tests and writes JUnit and the like.
#pragma once

#include <catch2/catch_session.hpp>

#include "cts/catalog/device.hpp"

namespace cts {

// Runs the selected tests on the device that `open_device` finds, if any, and returns the exit
// code. Throws BadInput if the run cannot start.
int run_tests(Catch::Session& session, const Device* (*open_device)());

}  // namespace cts

// --describe: what the selected tests are for, where they stand, and which cases they have.
#pragma once

#include <catch2/catch_session.hpp>

#include "cts/runner/parameters.hpp"

namespace cts {

// Calls each test, whose cases are then only noted. Throws BadInput.
void describe_tests(Catch::Session& session);

// What run_case() does meanwhile.
void note_case(const Parameters& parameters);

}  // namespace cts

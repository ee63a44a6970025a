// One process's run: lists each test's cases, and has the pool run them.
#pragma once

#include <catch2/catch_session.hpp>

#include "cts/runner/main.hpp"

namespace cts {

// Returns the exit code. Throws BadInput if the run cannot start.
int run_tests(Catch::Session& session, const Options& options, bool bisects, Machine& machine,
              ReproducerWriter write_reproducer);

}  // namespace cts

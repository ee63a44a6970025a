// --serve: one process runs the tests that scripts/run-tests asks for, so that HIP starts once.
//
// The process prints "hip-atomics-cts is ready: " and its state as JSON, and then reads a request:
// a line with the round, the seconds left, a case or nothing, and tests of one name, between tabs.
// With "rehearse" for the seconds, it only compiles the kernels of the tests, which may be any.
// With "ahead", it starts any tests on its threads, and then records those of the request before.
// The round is then one of the "phases" that its state counts, and the state lists the tests that
// it has left for a later one. A phase ends with an "ahead" that names no test. What the last phase
// leaves has to run in turn. It ends with its input.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "run.hpp"

namespace cts {

struct Request {
  Turn turn;
  std::vector<std::string> tests;
  enum class Kind { run, rehearse, run_ahead } kind = Kind::run;
};

// Throws BadInput.
std::optional<Request> next_request(Run& run);

// --device-index all and --duration need several processes, and one that outlives their crashes.
// Replaces this process by scripts/run-tests, or throws BadInput.
[[noreturn]] void hand_over(int argc, char** argv);

}  // namespace cts

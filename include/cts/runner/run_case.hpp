// The one way that a test runs a case and gets it judged, recorded and reported.
#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <string>

#include "cts/runner/outcome.hpp"
#include "cts/runner/parameters.hpp"
#include "cts/runner/toolchain.hpp"

namespace cts {

using CaseBody = std::function<Outcome(std::uint64_t seed)>;

// Runs one case of the current Catch2 test, unless --case leaves it out. The name that its
// parameters give is unique within that test. A DeviceError fails the case. With --compiler it is
// skipped, since it would run the build's code in that compiler's name.
void run_case(const Parameters& parameters, const CaseBody& body);

// The same, for a case that compiles its own code. Known issues and the record then go by `used`,
// which has one architecture, instead of by the build and the device.
void run_case(const Parameters& parameters, const Toolchain& used, const CaseBody& body);

// With --compiler, the selected tests are first rehearsed, and each case that is going to run only
// places its order. The orders are then filled together, outside any case's deadline.
struct KernelOrder {
  std::function<void()> place;
  void (*fill)();
};

// scripts/run-tests has cases run ahead of their turn, on several threads at once. The body of such
// a case owns all that it uses, and takes a GpuTurn for its launches. These are the phases of a
// run. Each has the GPU to itself, and a test goes with the last that any of its cases names.
enum class Runs {
  ahead,
  ahead_on_host_memory,  // whose traffic on the link would slow all others down
  ahead_with_parties,    // which meet more surely on an idle GPU
  in_turn,
};

// The same, for a case whose kernel --compiler replaces. cts/gpu/kernel.hpp calls this.
void run_case(const Parameters& parameters, const KernelOrder& order, Runs runs,
              const CaseBody& body);

// Whether this thread is one of those.
bool is_running_ahead();

struct Iterations {
  std::uint64_t first = 0;
  std::uint64_t count = 1;
};

// For a test that makes new cases for each iteration: those that are asked for. Each of its cases
// then runs once.
Iterations take_iterations();

// Call once, after a test's last case: tells Catch2 how the test as a whole went.
void finish_test();

// The names of all the tests that the filters select, with their types.
const std::set<std::string>& selected_tests();

// Prints among the run's own lines, which keep off a stream that one of Catch2's reporters uses.
void print_to_console(const std::string& text);

}  // namespace cts

// Runs a case's body once for each iteration, each time with a seed of its own.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string_view>

#include "cts/runner/run_case.hpp"

namespace cts {

// What a case found over all its iterations.
struct Finding {
  Outcome outcome;
  std::uint64_t iteration = 0;  // the last that ran
  double seconds = 0;
};

// Each iteration is a run with a seed of its own, so that a replay can start right there.
std::uint64_t seed_of_iteration(std::uint64_t iteration);
std::uint64_t seed_of_case(std::uint64_t run_seed, std::string_view test, std::string_view name);

double seconds_since(std::chrono::steady_clock::time_point start);

// Throws only what has to end the run.
Outcome attempt(const CaseBody& body, std::uint64_t seed);

// Until one fails. `attempt_one` gives nothing if there is no time for another.
Finding over_iterations(Iterations iterations,
                        const std::function<std::optional<Outcome>(std::uint64_t)>& attempt_one);

}  // namespace cts

// From single launches to a timing. No HIP here.
#pragma once

#include <functional>

#include "cts/runner/outcome.hpp"

namespace cts::benchmark {

struct Sample {
  Outcome outcome;
  double seconds = 0;
};

// Launches a kernel with so many rounds, and checks its result.
using Trial = std::function<Sample(unsigned rounds)>;

struct Rounds {
  unsigned least;
  unsigned most;
};

// Warms up, raises the rounds until a launch is long enough, and then takes the samples. The first
// wrong result ends it, with no timing.
Outcome measure(const Trial& trial, Rounds rounds);

}  // namespace cts::benchmark

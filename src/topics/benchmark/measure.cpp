#include "measure.hpp"

#include <algorithm>
#include <vector>

namespace cts::benchmark {
namespace {

// Starting a kernel takes about a hundredth of this.
constexpr double long_enough = 0.5e-3;

// With one more than a multiple of four, the median and the quartiles are samples.
constexpr unsigned sample_count = 9;

}  // namespace

Outcome measure(const Trial& trial, Rounds rounds) {
  unsigned count = rounds.least;
  std::uint64_t checked = 0;
  std::vector<double> seconds;
  Sample sample;
  for (bool warm = false; seconds.size() < sample_count; warm = true) {
    sample = trial(count);
    if (sample.outcome.status != Outcome::Status::pass) return sample.outcome;
    checked += sample.outcome.operations;
    if (!warm) continue;  // the first launch also loads the kernel
    if (sample.seconds < long_enough && count < rounds.most) {
      count = std::min(4 * count, rounds.most);
      seconds.clear();
    } else {
      seconds.push_back(sample.seconds);
    }
  }
  std::ranges::sort(seconds);
  Outcome outcome = passed(checked);
  outcome.timing = Timing{.median = seconds[sample_count / 2],
                          .low = seconds[sample_count / 4],
                          .high = seconds[3 * sample_count / 4],
                          .samples = sample_count,
                          .operations = sample.outcome.operations};
  return outcome;
}

}  // namespace cts::benchmark

// A test and a case, from their start to their end.
#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <optional>

#include "runner/records/tally.hpp"
#include "runner/tests/seeds.hpp"
#include "runner/tests/test.hpp"
#include "runner/verdicts/test_judge.hpp"

namespace cts {

inline double seconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

struct OpenTest {
  explicit OpenTest(const Test& its_test) : test(its_test) {}

  Test test;
  std::string_view topic = test.topic();
  std::vector<Case> cases;
  std::optional<Outcome> obstacle;       // why it has no cases
  bool is_whole = true;                  // or this process has only some of its cases
  std::atomic<std::size_t> unended = 0;  // of the cases that this process has
  std::unique_ptr<TestJudge> judge;
  Tally tally;
};

struct OpenCase {
  OpenTest& test;
  std::size_t position;
  Iterations iterations;  // the first is the one that is running
  unsigned round;
  std::uint64_t id = 0;
  std::chrono::steady_clock::time_point started = {};
  std::optional<CaseResult> worst = {};  // of its outcomes so far, with the sums of all

  [[nodiscard]] Seed run_seed(const Options& options) const {
    return seed_of_iteration(options.seed, iterations.first);
  }
  [[nodiscard]] Seed seed(const Options& options) const {
    return seed_of_case(run_seed(options), test.test.name(),
                        test.cases[position].parameters.name());
  }
};

}  // namespace cts

// Holds the outcomes of one test against the known issues and --require.
#pragma once

#include <string>
#include <vector>

#include "runner/verdicts/known_issues.hpp"

namespace cts {

class TestJudge {
 public:
  // `issues` must outlive it. `toolchain` has the device's target alone. `required` are those of
  // the test's tags that --require names.
  TestJudge(const std::string& test, std::vector<std::string> required,
            const std::vector<KnownIssue>& issues, const Toolchain& toolchain);

  [[nodiscard]] const std::vector<std::string>& required() const { return required_; }

  // Gives `result` the verdict that its outcome deserves.
  void judge(CaseResult& result) const;

  // For a case that did more than skip.
  void count(const CaseResult& result);

  // Issues whose cases ran without a single failure.
  [[nodiscard]] std::vector<const KnownIssue*> fixed_issues() const;

 private:
  struct Expected {
    const KnownIssue* issue;
    bool affects_build;
    bool expired;

    [[nodiscard]] bool covers(const CaseResult& result) const;
  };
  enum class Seen : char { nothing, passes, failure };

  std::vector<std::string> required_;
  std::vector<Expected> expected_;
  std::vector<Seen> seen_;  // of each of those
};

// Of a case's outcomes, the one with the greatest stands for it.
std::size_t precedence_of(const CaseResult& result);

}  // namespace cts

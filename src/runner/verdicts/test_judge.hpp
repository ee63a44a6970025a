// Holds the outcomes of one test against the known issues and --require.
#pragma once

#include <string>
#include <vector>

#include "runner/verdicts/known_issues.hpp"

namespace cts {

// Whether the toolchain that a case tested has a bug. Throws MachineError.
using FindBug = std::function<Finding(const Bug&, const CaseResult&)>;

class TestJudge {
 public:
  // `issues` must outlive it. `toolchain` has the device's target alone. `required` are those of
  // the test's tags that --require names.
  TestJudge(const std::string& test, std::vector<std::string> required,
            const std::vector<KnownIssue>& issues, Toolchain toolchain, FindBug find_bug);

  [[nodiscard]] const std::vector<std::string>& required() const { return required_; }

  // Gives `result` the verdict that its outcome deserves.
  void judge(CaseResult& result) const;

  // Those that would show whether a known bug is the cause of this failure.
  [[nodiscard]] std::vector<std::string> repairs_to_try(const CaseResult& failure) const;

  // For a case that did more than skip.
  void count(const CaseResult& result);

  // Issues whose cases ran without a single failure, although the toolchain has their bug.
  [[nodiscard]] std::vector<const KnownIssue*> fixed_issues() const;

 private:
  struct Expected {
    const KnownIssue* issue;
    bool affects_build;
    bool expired;

    [[nodiscard]] bool covers(const CaseResult& result) const;
  };
  struct Seen {
    bool has_failure = false;
    std::vector<CaseResult> passes;  // one for each toolchain
  };

  // Why the entry's bug cannot be the cause, or may not be waived; empty if nothing objects.
  [[nodiscard]] std::string objection_to(const KnownIssue& issue, CaseResult& failure) const;
  void apply_issues(CaseResult& failure) const;
  [[nodiscard]] bool surely_has(const Bug& bug, const CaseResult& result) const;

  std::vector<std::string> required_;
  Toolchain toolchain_;
  FindBug find_bug_;
  std::vector<Expected> expected_;
  std::vector<Seen> seen_;  // of each of those
};

// Of a case's outcomes, the one with the greatest stands for it.
std::size_t precedence_of(const CaseResult& result);

}  // namespace cts

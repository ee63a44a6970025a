// Judges the cases of one Catch2 test, and then the test as a whole.
#pragma once

#include <cstdint>
#include <string>
#include <unordered_set>
#include <vector>

#include "known_issues.hpp"
#include "tally.hpp"

namespace cts {

class TestRun {
 public:
  // `issues` must outlive the test. `target` is the device's. `required` are those of the
  // test's tags that --require names.
  TestRun(std::string name, std::vector<std::string> required,
          const std::vector<KnownIssue>& issues, const std::string& target);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const Tally& tally() const { return tally_; }

  // False if the test already has a case of this name.
  bool claim_name(const std::string& case_name);

  // Gives `result` the verdict that its outcome deserves.
  void judge(CaseResult& result) const;
  void count(const CaseResult& result);

  // Issues whose cases ran without a single failure.
  [[nodiscard]] std::vector<const KnownIssue*> fixed_issues() const;

  // The test in Catch2's terms, in which a known failure is a skip.
  [[nodiscard]] Outcome overall() const;

 private:
  struct Expected {
    const KnownIssue* issue;
    bool affects_build;
    bool expired;
    bool ran = false;
    bool failed = false;

    [[nodiscard]] bool covers(const CaseResult& result) const;
  };

  std::string name_;
  std::vector<std::string> required_;
  std::vector<Expected> expected_;
  std::unordered_set<std::string> case_names_;
  Tally tally_;
  std::string first_red_;
};

}  // namespace cts

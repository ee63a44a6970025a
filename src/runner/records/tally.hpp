// Counts of verdicts, and their reasons grouped.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <set>
#include <string>

#include "cts/runner/verdict.hpp"

namespace cts {

class Tally {
 public:
  struct Group {
    std::uint64_t cases = 0;
    std::string first_test;
  };
  using Groups = std::map<std::string, Group>;

  void add(const CaseResult& result);

  [[nodiscard]] std::uint64_t cases() const { return cases_; }
  [[nodiscard]] std::uint64_t red() const { return red_; }
  [[nodiscard]] std::uint64_t operations() const { return operations_; }
  [[nodiscard]] std::uint64_t count(Verdict verdict) const { return counts_[index(verdict)]; }

  [[nodiscard]] const std::set<FailureKind>& kinds_of_failure() const { return kinds_; }
  // Whether a case of the test did more than skip.
  [[nodiscard]] bool has_run(const std::string& test) const { return tests_run_.contains(test); }

  // In Catch2's terms, in which a known failure is a skip.
  [[nodiscard]] Outcome overall() const;

  // Passes by note, failures by test, skips and errors by cause, known and fixed by issue.
  [[nodiscard]] const Groups& groups(Verdict verdict) const { return groups_[index(verdict)]; }

 private:
  static constexpr std::size_t index(Verdict verdict) { return static_cast<std::size_t>(verdict); }

  std::uint64_t cases_ = 0;
  std::uint64_t red_ = 0;
  std::uint64_t operations_ = 0;
  std::array<std::uint64_t, std::size(all_verdicts)> counts_{};
  std::array<Groups, std::size(all_verdicts)> groups_;
  std::set<FailureKind> kinds_;
  std::set<std::string> tests_run_;
  std::string first_trouble_;
};

// A result in full, for a person: its case, why it is as it is, and how to replay it.
std::string describe(const CaseResult& result);

}  // namespace cts

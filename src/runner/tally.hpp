// Counts of verdicts, and their reasons grouped.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>

#include "verdict.hpp"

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

  // Passes by note, failures by test, skips by reason, known and fixed by issue.
  [[nodiscard]] const Groups& groups(Verdict verdict) const { return groups_[index(verdict)]; }

 private:
  static constexpr std::size_t index(Verdict verdict) { return static_cast<std::size_t>(verdict); }

  std::uint64_t cases_ = 0;
  std::uint64_t red_ = 0;
  std::uint64_t operations_ = 0;
  std::array<std::uint64_t, std::size(all_verdicts)> counts_{};
  std::array<Groups, std::size(all_verdicts)> groups_;
};

// A result in full, for a person: its case, why it is as it is, and how to replay it.
std::string describe(const CaseResult& result);

}  // namespace cts

// Release numbers, and the ranges of them that known issues and expectations name.
#pragma once

#include <string_view>
#include <vector>

namespace cts {

// Comparisons that must all hold, such as ">=15 <17" or "5.2". Each looks only at as many
// components as it gives, so "15" and "<=15" both contain 15.0.6.
class VersionRange {
 public:
  VersionRange() = default;                      // contains everything
  explicit VersionRange(std::string_view text);  // throws std::invalid_argument

  // No comparison holds for an empty version, which stands for a component that is absent.
  [[nodiscard]] bool contains(std::string_view version) const;

 private:
  struct Bound {
    std::vector<unsigned> components;
    bool allows_older = false;
    bool allows_equal = false;
    bool allows_newer = false;
  };

  std::vector<Bound> bounds_;
};

}  // namespace cts

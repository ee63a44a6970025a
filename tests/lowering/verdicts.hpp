#pragma once

#include <set>
#include <string>

#include "topics/lowering/reading/ir.hpp"

namespace cts::lowering {

// The rules that are broken, in order and once each, with spaces between.
inline std::string rules_in(const Violations& violations) {
  std::set<std::string_view> rules;
  for (const Violation& violation : violations) rules.insert(violation.rule);
  std::string text;
  for (const std::string_view rule : rules) text.append(text.empty() ? "" : " ").append(rule);
  return text;
}

}  // namespace cts::lowering

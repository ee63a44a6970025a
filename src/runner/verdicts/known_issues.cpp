#include "known_issues.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <ctime>
#include <iomanip>

#include "cts/catalog/targets.hpp"
#include "cts/quoting.hpp"
#include "cts/text.hpp"

namespace cts {
namespace {

bool fits_glob(const std::string& glob, const std::string& text) {
  return fnmatch(glob.c_str(), text.c_str(), 0) == 0;
}

bool admits(const std::vector<std::string>& globs, const std::string& text) {
  return globs.empty() ||
         std::ranges::any_of(globs, [&](const std::string& glob) { return fits_glob(glob, text); });
}

}  // namespace

std::string today() {
  const std::time_t now = std::time(nullptr);
  std::tm date{};
  return concat(std::put_time(gmtime_r(&now, &date), "%F"));
}

bool KnownIssue::affects(const Toolchain& toolchain) const {
  const std::string& target = toolchain.architectures.front();
  const auto is_set = [&](const std::string& flag) {
    return fits_glob("* " + flag + " *", " " + toolchain.flags + " ");
  };
  return admits(compiler_vendors, toolchain.compiler_vendor) &&
         compiler_version.contains(toolchain.compiler_version) &&
         hip_version.contains(toolchain.hip_version) &&
         (admits(architectures, target) || admits(architectures, architecture_of(target))) &&
         std::ranges::all_of(with_flags, is_set) && std::ranges::none_of(without_flags, is_set);
}

bool KnownIssue::covers_test(const std::string& name) const { return admits(tests, name); }

bool KnownIssue::covers_case(const CaseResult& result) const {
  const auto fits = [&](std::string_view key, const std::vector<std::string>& globs) {
    const std::string* const value = result.parameters.find(key);
    return globs.empty() || (value != nullptr && admits(globs, *value));
  };
  return admits(cases, result.name) && fits("function", functions) &&
         std::ranges::all_of(parameters,
                             [&](const auto& one) { return fits(one.first, one.second); });
}

bool KnownIssue::describes(const Outcome& failure) const {
  const auto is_waived = [&](const std::string& rule) { return waives_rule(rule); };
  const bool has_own_crash = failure.kind == FailureKind::compiler_crash && bug != nullptr &&
                             bug->shows_in(Sign::Output::crash);
  return std::ranges::count(kinds, failure.kind) > 0 &&
         (!has_own_crash || bug->crashes_with(failure.message)) &&
         (repairs.empty() || !failure.repair || std::ranges::count(repairs, *failure.repair) > 0) &&
         failure.message.find(message) != std::string::npos &&
         (rules.empty() || std::ranges::any_of(failure.rules, is_waived)) &&
         (explanations.empty() || std::ranges::count(explanations, failure.explanation) > 0);
}

bool KnownIssue::waives_rule(const std::string& rule) const {
  return rules.empty() || std::ranges::count(rules, rule) > 0;
}

Draft draft_known_issue(const CaseResult& failure, const Toolchain& toolchain) {
  const Outcome& outcome = failure.outcome;
  const auto globs = [](std::string_view text) { return std::vector{exact_glob(text)}; };
  Draft draft = {
      {"id", concat(name_of(outcome.kind), '-', std::hex, failure.seed >> 40)},
      {"summary", ""},
      {"evidence", ""},
      {"tests", globs(failure.test)},
      {"cases", globs(failure.name)},
      {"kinds", globs(name_of(outcome.kind))},
  };
  if (!outcome.rules.empty()) draft.push_back({"rules", outcome.rules});
  if (!outcome.explanation.empty()) draft.push_back({"explanations", globs(outcome.explanation)});
  draft.push_back({"compiler_vendors", globs(toolchain.compiler_vendor)});
  draft.push_back({"compiler_version", toolchain.compiler_version});
  if (!toolchain.hip_version.empty()) draft.push_back({"hip_version", toolchain.hip_version});
  draft.push_back({"architectures", globs(architecture_of(toolchain.architectures.front()))});
  return draft;
}

}  // namespace cts

#include "known_issues.hpp"

#include <fnmatch.h>

#include <algorithm>

#include "cts/device.hpp"
#include "cts/text.hpp"
#include "quoting.hpp"

namespace cts {
namespace {

bool matches(const std::string& glob, const std::string& text) {
  return fnmatch(glob.c_str(), text.c_str(), 0) == 0;
}

bool admits(const std::vector<std::string>& globs, const std::string& text) {
  return globs.empty() ||
         std::ranges::any_of(globs, [&](const std::string& glob) { return matches(glob, text); });
}

}  // namespace

bool KnownIssue::affects(const Toolchain& toolchain, const std::string& target) const {
  const auto is_set = [&](const std::string& flag) {
    return matches("* " + flag + " *", " " + toolchain.flags + " ");
  };
  return admits(compiler_vendors, toolchain.compiler_vendor) &&
         compiler_version.contains(toolchain.compiler_version) &&
         hip_version.contains(toolchain.hip_version) &&
         (admits(architectures, target) || admits(architectures, architecture_of(target))) &&
         std::ranges::all_of(with_flags, is_set) && std::ranges::none_of(without_flags, is_set);
}

bool KnownIssue::covers_test(const std::string& name) const { return admits(tests, name); }

bool KnownIssue::covers_case(const std::string& name) const { return admits(cases, name); }

bool KnownIssue::describes(const Outcome& failure) const {
  return std::ranges::count(kinds, failure.kind) > 0 &&
         failure.message.find(message) != std::string::npos;
}

std::string draft_known_issue(const CaseResult& failure, const Toolchain& toolchain,
                              const std::string& target) {
  std::string entry = "[[issue]]\n";
  const auto text = [&](std::string_view key, std::string_view value) {
    entry += concat(key, " = ", json_string(value), '\n');
  };
  const auto list = [&](std::string_view key, std::string_view value) {
    entry += concat(key, " = [", json_string(exact_glob(value)), "]\n");
  };
  text("id", concat(name_of(failure.outcome.kind), '-', std::hex, failure.seed >> 40));
  entry += "summary = \"\"   # what the toolchain does wrong\n";
  entry += "evidence = \"\"  # the header line, the IR or ISA, or a public report\n";
  list("tests", failure.test);
  list("cases", failure.name);
  list("kinds", name_of(failure.outcome.kind));
  list("compiler_vendors", toolchain.compiler_vendor);
  text("compiler_version", toolchain.compiler_version);
  if (!toolchain.hip_version.empty()) text("hip_version", toolchain.hip_version);
  list("architectures", architecture_of(target));
  return entry;
}

}  // namespace cts

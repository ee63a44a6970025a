#include "runner/verdicts/rejudge.hpp"

#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>

#include "runner/records/lines.hpp"
#include "runner/verdicts/test_judge.hpp"

namespace cts {
namespace {

using nlohmann::json;

std::string text(const json& object, const char* key) { return object.value(key, std::string()); }

// A merged run may have several targets, and a case does not say which was its own.
const KnownIssue* waiver_of(const json& failure, const std::vector<KnownIssue>& issues) {
  const std::optional<FailureKind> kind = failure_kind_named(text(failure, "kind"));
  if (!kind) return nullptr;
  CaseResult result;
  result.name = text(failure, "case");
  for (const auto& [key, value] : failure.at("parameters").items()) {
    result.parameters.add(key, value.get<std::string>());
  }
  result.outcome = failed(*kind, text(failure, "message"));
  result.outcome.rules = failure.value("rules", std::vector<std::string>());
  result.outcome.explanation = text(failure, "explanation");
  if (failure.contains("repair")) result.outcome.repair = text(failure, "repair");
  const std::vector present = failure.value("bugs", std::vector<std::string>());
  const FindBug as_stored = [&](const Bug& bug, const CaseResult& /*result*/) {
    return Finding{std::ranges::count(present, bug.name) > 0 ? Presence::present
                                                             : Presence::absent};
  };
  const json& used = failure.at("toolchain");
  for (const std::string target : failure.at("targets")) {
    const Toolchain toolchain{text(used, "compiler_vendor"),
                              text(used, "compiler_version"),
                              text(used, "flags"),
                              text(used, "hip_version"),
                              {target}};
    TestJudge(text(failure, "test"), {}, issues, toolchain, as_stored).judge(result);
    if (result.issue == nullptr) break;
  }
  return result.issue;
}

}  // namespace

void judge_stored_failures(const Options& options) {
  const std::vector<KnownIssue> issues = load_known_issues(options);
  Options only_files = options;
  only_files.project_known_issues = false;
  json given = {{"today", today()}, {"from_files", json::array()}, {"known_issues", json::array()}};
  for (const KnownIssue& issue : load_known_issues(only_files)) {
    if (issue.waives) given["from_files"].push_back(issue.id);
  }
  for (const KnownIssue& issue : issues) {
    if (issue.waives) given["known_issues"].push_back(json::parse(known_issue_line(issue)));
  }
  std::cout << given << '\n';
  for (std::string line; std::getline(std::cin, line);) {
    const KnownIssue* const issue = waiver_of(json::parse(line), issues);
    std::cout << (issue != nullptr ? json(issue->id) : json()) << '\n';
  }
}

}  // namespace cts

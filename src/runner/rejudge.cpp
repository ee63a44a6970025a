#include "rejudge.hpp"

#include <iostream>
#include <map>

#include "cts/text.hpp"
#include "json.hpp"
#include "test_run.hpp"

namespace cts {
namespace {

using Fields = std::map<std::string, std::vector<std::string>>;

constexpr std::string_view parameter_prefix = "parameter.";

// A merged run may have several targets, and a case does not say which was its own.
const KnownIssue* waiver_of(Fields& fields, const std::vector<KnownIssue>& issues) {
  const auto text = [&](const char* key) { return fields[key].empty() ? "" : fields[key].front(); };
  const std::optional<FailureKind> kind = failure_kind_named(text("kind"));
  if (!kind) return nullptr;
  CaseResult result;
  result.name = text("case");
  for (const auto& [key, values] : fields) {
    if (!key.starts_with(parameter_prefix)) continue;
    result.parameters.add(key.substr(parameter_prefix.size()), values.front());
  }
  result.outcome = failed(*kind, text("message"));
  result.outcome.rules = fields["rules"];
  result.outcome.explanation = text("explanation");
  for (const std::string& target : fields["targets"]) {
    result.own_toolchain = {text("compiler_vendor"),
                            text("compiler_version"),
                            text("flags"),
                            text("hip_version"),
                            {target}};
    TestRun(text("test"), {}, issues, target).judge(result);
    if (result.issue == nullptr) break;
  }
  return result.issue;
}

void print_entries(const std::vector<KnownIssue>& issues) {
  JsonObject entries;
  for (const KnownIssue& issue : issues) entries.raw(issue.id, add_fields({}, issue).json());
  Options only_files = options();
  only_files.project_known_issues = false;
  std::vector<std::string> from_files;
  for (const KnownIssue& issue : load_known_issues(only_files)) from_files.push_back(issue.id);
  std::cout << JsonObject()
                   .text("today", today())
                   .raw("from_files", json_list(from_files))
                   .raw("known_issues", entries.json())
                   .json()
            << '\n';
}

}  // namespace

void judge_stored_failures() {
  const std::vector<KnownIssue> issues = load_known_issues(options());
  print_entries(issues);
  Fields fields;
  for (std::string field; std::getline(std::cin, field, '\0');) {
    if (field.empty()) {
      const KnownIssue* const issue = waiver_of(fields, issues);
      std::cout << (issue != nullptr ? json_string(issue->id) : "null") << '\n';
      fields.clear();
    } else {
      const std::size_t equals = field.find('=');
      fields[field.substr(0, equals)].push_back(field.substr(equals + 1));
    }
  }
}

}  // namespace cts

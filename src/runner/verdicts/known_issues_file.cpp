// Reads known-issues files. The only file that includes toml++.
#define TOML_ENABLE_FORMATTERS 0
#define TOML_MAX_NESTED_VALUES 8
#include <toml++/toml.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <set>

#include "cts/errors.hpp"
#include "cts/text.hpp"
#include "known_issues.hpp"
#include "witnesses.hpp"

namespace cts {
namespace {

constexpr int format_version = 3;  // earlier ones have fewer keys, and read as they are
constexpr std::uintmax_t max_file_mebibytes = 1;

std::string place(const toml::source_region& source) {
  return concat(*source.path, ':', source.begin.line);
}

template <class... Parts>
[[noreturn]] void reject(const toml::source_region& source, const Parts&... parts) {
  throw BadInput(concat(place(source), ": ", parts...));
}

std::string as_text(const toml::node& node, std::string_view key) {
  if (!node.is_string()) reject(node.source(), "'", key, "' must be text in quotes");
  const std::string& text = node.as_string()->get();
  if (text.find_first_not_of(" \t\r\n") == std::string::npos) {
    reject(node.source(), "'", key, "' is empty");
  }
  return text;
}

const toml::array& as_list(const toml::node& node, std::string_view key) {
  if (!node.is_homogeneous(toml::node_type::string) || !node.is_array()) {
    reject(node.source(), "'", key, "' must be a list of one or more texts: [\"...\"]");
  }
  return *node.as_array();
}

void read(const toml::node& node, std::string_view key, std::string& field) {
  field = as_text(node, key);
}

void read(const toml::node& node, std::string_view key, toml::date& field) {
  if (!node.is_date()) {
    reject(node.source(), "'", key, "' must be a date without quotes, such as 2027-03-01");
  }
  field = node.as_date()->get();
}

void read(const toml::node& node, std::string_view key, bool& field) {
  if (!node.is_boolean()) reject(node.source(), "'", key, "' must be true or false");
  field = node.as_boolean()->get();
}

void read(const toml::node& node, std::string_view key, std::vector<std::string>& field) {
  for (const toml::node& item : as_list(node, key)) field.push_back(as_text(item, key));
}

void read(const toml::node& node, std::string_view key,
          std::map<std::string, std::vector<std::string>>& field) {
  if (!node.is_table() || node.as_table()->empty()) {
    reject(node.source(), "'", key, "' must be a table such as { type = [\"float\"] }");
  }
  for (const auto& [name, globs] : *node.as_table())
    read(globs, name.str(), field[std::string(name.str())]);
}

void read(const toml::node& node, std::string_view key, std::vector<FailureKind>& field) {
  for (const toml::node& item : as_list(node, key)) {
    const std::string name = as_text(item, key);
    const std::optional<FailureKind> kind = failure_kind_named(name);
    if (!kind) reject(item.source(), "unknown kind '", name, "'; use ", all_failure_kinds());
    field.push_back(*kind);
  }
}

void read(const toml::node& node, std::string_view key, VersionRange& field) {
  try {
    field = VersionRange(as_text(node, key));
  } catch (const std::invalid_argument& error) {
    reject(node.source(), error.what());
  }
}

void read(const toml::node& node, std::string_view key, const Bug*& field) {
  const std::string name = as_text(node, key);
  field = bug_named(name);
  if (field == nullptr) reject(node.source(), "there is no witness known_bugs/", name, ".hip");
}

void reject_other_keys(const toml::table& table, const std::set<std::string_view>& keys) {
  for (const auto& [key, value] : table) {
    if (!keys.contains(key.str())) reject(key.source(), "unknown key '", key.str(), "'");
  }
}

KnownIssue read_entry(const toml::table& table) {
  std::set<std::string_view> keys;
  const auto field = [&](std::string_view key, auto& value) {
    keys.insert(key);
    if (const toml::node* node = table.get(key)) read(*node, key, value);
  };
  KnownIssue issue;
  issue.origin = place(table.source());
  field("id", issue.id);
  field("bug", issue.bug);
  if (issue.bug != nullptr) {
    issue.summary = issue.bug->summary;
    issue.evidence =
        issue.bug->evidence + (issue.bug->is_reported() ? ' ' + issue.bug->report : "");
  }
  field("summary", issue.summary);
  field("evidence", issue.evidence);
  field("owner", issue.owner);
  toml::date expires{};
  field("expires", expires);
  if (table.contains("expires")) issue.expires = concat(expires);
  field("tests", issue.tests);
  field("cases", issue.cases);
  field("functions", issue.functions);
  field("parameters", issue.parameters);
  field("kinds", issue.kinds);
  field("rules", issue.rules);
  field("explanations", issue.explanations);
  field("repairs", issue.repairs);
  field("message", issue.message);
  field("compiler_vendors", issue.compiler_vendors);
  field("compiler_version", issue.compiler_version);
  field("hip_version", issue.hip_version);
  field("architectures", issue.architectures);
  field("with_flags", issue.with_flags);
  field("without_flags", issue.without_flags);
  field("intermittent", issue.intermittent);
  reject_other_keys(table, keys);
  for (const std::string_view key : {"id", "summary", "evidence", "tests", "kinds"}) {
    if (issue.bug != nullptr && (key == "summary" || key == "evidence")) continue;
    if (!table.contains(key)) reject(table.source(), "this issue has no '", key, "'");
  }
  return issue;
}

void check_version(const toml::table& root, const std::string& name) {
  const toml::node* node = root.get("version");
  if (node == nullptr) {
    throw BadInput(concat(name, ":1: the file must start with 'version = ", format_version, "'"));
  }
  const std::int64_t version = node->value_exact<std::int64_t>().value_or(0);
  if (version > format_version) {
    reject(node->source(), "version ", version,
           " is newer than this suite, which reads up to version ", format_version);
  }
  if (version < 1) reject(node->source(), "'version' must be from 1 to ", format_version);
}

// toml++ recurses for each part of a dotted key, and limits only the nesting of values.
void reject_deep_keys(std::string_view text, const std::string& name) {
  constexpr std::ptrdiff_t most_dots = 1000;
  for (unsigned number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    if (std::ranges::count(line, '.') > most_dots) {
      throw BadInput(concat(name, ':', number, ": a line may have at most ", most_dots, " dots"));
    }
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
}

toml::table parse(std::string_view text, const std::string& name) {
  reject_deep_keys(text, name);
  try {
    return toml::parse(text, name);
  } catch (const toml::parse_error& error) {
    throw BadInput(concat(name, ':', error.source().begin.line, ": ", error.description()));
  }
}

void add_entries(std::string_view text, const std::string& name, std::vector<KnownIssue>& issues) {
  const toml::table root = parse(text, name);
  check_version(root, name);
  reject_other_keys(root, {"version", "issue"});
  const toml::node* entries = root.get("issue");
  if (entries == nullptr) return;
  if (!entries->is_array_of_tables()) reject(entries->source(), "start each entry with [[issue]]");
  for (const toml::node& entry : *entries->as_array()) {
    KnownIssue issue = read_entry(*entry.as_table());
    const auto earlier = std::ranges::find_if(
        issues, [&](const KnownIssue& other) { return other.waives && other.id == issue.id; });
    if (earlier != issues.end()) {
      reject(entry.source(), "the id '", issue.id, "' is already used at ", earlier->origin);
    }
    issues.push_back(std::move(issue));
  }
}

std::string read_file(const std::string& path) {
  if (std::filesystem::is_directory(path)) {
    throw BadInput(concat(path, ": is a directory, not a known-issues file"));
  }
  std::ifstream file(path, std::ios::binary);
  if (!file) throw BadInput(concat(path, ": cannot read known issues: ", std::strerror(errno)));
  std::string text((max_file_mebibytes << 20) + 1, '\0');
  file.read(text.data(), std::ssize(text));
  if (!file.eof()) {
    throw BadInput(concat(path, ": a known-issues file is at most ", max_file_mebibytes, " MiB"));
  }
  text.resize(file.gcount());
  return text;
}

}  // namespace

std::vector<KnownIssue> load_known_issues(const Options& options) {
  std::vector<KnownIssue> issues;
  for (const EmbeddedFile& file : project_known_issues()) {
    add_entries(file.text, concat("the built-in ", file.name), issues);
  }
  for (KnownIssue& issue : issues) issue.waives = options.project_known_issues;
  for (const std::string& path : options.known_issue_files) {
    add_entries(read_file(path), path, issues);
  }
  return issues;
}

}  // namespace cts

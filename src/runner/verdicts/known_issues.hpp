// Toolchain bugs that are on record, and which failures each one accounts for.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cts/embedded_file.hpp"
#include "cts/runner/options.hpp"
#include "cts/runner/toolchain.hpp"
#include "cts/runner/verdict.hpp"
#include "version.hpp"

namespace cts {

// docs/known-issues.md describes the fields. An empty list does not restrict.
struct KnownIssue {
  std::string id;
  const Bug* bug = nullptr;  // whose witness has to show it; it gives the summary and the evidence
  std::string summary;
  std::string evidence;
  std::string owner;
  std::string expires;  // its last day, as today() gives it; empty if it has none
  std::string origin;   // "file:line"
  std::vector<std::string> tests;
  std::vector<std::string> cases;
  std::vector<std::string> functions;
  std::map<std::string, std::vector<std::string>> parameters;
  std::vector<FailureKind> kinds;
  std::vector<std::string> rules;
  std::vector<std::string> explanations;
  std::vector<std::string> repairs;
  std::string message;
  std::vector<std::string> compiler_vendors;
  VersionRange compiler_version;
  VersionRange hip_version;
  std::vector<std::string> architectures;
  std::vector<std::string> with_flags;
  std::vector<std::string> without_flags;
  bool intermittent = false;
  bool waives = true;  // or it only names the bug, under --known-issues none

  // Goes by the first architecture, which may carry features: "gfx942:xnack-".
  [[nodiscard]] bool affects(const Toolchain& toolchain) const;
  [[nodiscard]] bool covers_test(const std::string& name) const;
  [[nodiscard]] bool covers_case(const CaseResult& result) const;
  [[nodiscard]] bool describes(const Outcome& failure) const;
  [[nodiscard]] bool waives_rule(const std::string& rule) const;
};

// In UTC, as "2027-03-01".
std::string today();

// The text of known-issues.toml when this executable was built.
std::span<const EmbeddedFile> project_known_issues();

// The entries of every file that `options` selects, after the project's. Throws BadInput.
std::vector<KnownIssue> load_known_issues(const Options& options);

// An entry that matches just this failure. It loads once its summary and evidence are filled in.
Draft draft_known_issue(const CaseResult& failure, const Toolchain& toolchain);

}  // namespace cts

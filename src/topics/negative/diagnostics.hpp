// What clang said, and the kinds of thing that a source can expect it to say.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cts::negative {

enum class Severity { warning, error };

struct Diagnostic {
  std::string file;  // empty if it has no place, like the linker's
  unsigned line = 0;
  Severity severity = Severity::error;
  std::string text;
};

struct DiagnosticKind {
  std::string_view name;
  std::string_view fragment;     // short, so that it survives rewording
  std::string_view unless = {};  // marks another kind that has the same fragment
  std::string_view older_fragment = {};

  [[nodiscard]] bool fits(const Diagnostic& diagnostic) const;
};

// Null if there is no such kind.
const DiagnosticKind* diagnostic_kind_named(std::string_view name);

// It fits none of the kinds.
bool has_unknown_wording(const Diagnostic& diagnostic);

bool says_undeclared(const Diagnostic& diagnostic, const std::string& name);

// The log's warnings and errors. Notes are left out, and so are warnings that something is
// deprecated, which the builtins under test are from clang 24.
std::vector<Diagnostic> parse_diagnostics(const std::string& log);

// The first few, each after a newline.
std::string quote(const std::vector<Diagnostic>& diagnostics);

std::string_view name_of(Severity severity);

}  // namespace cts::negative

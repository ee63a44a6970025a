// What clang said, and the kinds of thing that a source can expect it to say.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cts {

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

  [[nodiscard]] bool fits(const Diagnostic& diagnostic) const;
};

// Null if there is no such kind.
const DiagnosticKind* diagnostic_kind_named(std::string_view name);

// The log's warnings and errors. Notes are left out, and so is the warning that the builtins under
// test are deprecated.
std::vector<Diagnostic> parse_diagnostics(const std::string& log);

std::string_view name_of(Severity severity);

}  // namespace cts

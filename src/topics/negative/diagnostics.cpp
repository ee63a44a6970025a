#include "diagnostics.hpp"

#include <algorithm>
#include <charconv>
#include <optional>
#include <sstream>

#include "cts/text.hpp"

namespace cts::negative {
namespace {

constexpr DiagnosticKind kinds[] = {
    {"argument-count", "arguments to function call"},
    {"atomic-type", "_Atomic cannot be applied"},
    {"const-address", "non-const"},
    {"const-qualified", "cannot be const-qualified"},
    {"conversion", "cannot initialize a parameter"},
    {"failure-order", "failure memory order"},
    {.name = "incomplete-type",
     .fragment = "incomplete type",
     .older_fragment = "'void *' invalid"},
    {"no-overload", "no matching function"},
    {"not-a-constant", "constant"},
    {"not-a-pointer", "must be a pointer", "pointer to"},
    {"not-a-string", "not a string literal"},
    {"not-an-order", "where integer is required"},
    {"not-atomic", "pointer to _Atomic"},
    {"not-trivially-copyable", "trivially-copyable"},
    {"only-floats", "pointer to floating point"},
    {"order", "-Watomic-memory-ordering", "failure"},
    {"read-only", "read-only variable"},
    {"scope", "scope argument"},
    {"size", "invalid size value"},
    {"value-type", "must be a pointer to integer"},
    {"void-result", "'void'"},
};

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

// Takes ":12" off the end of `place`.
std::optional<unsigned> take_number(std::string_view& place) {
  const std::size_t colon = place.rfind(':');
  if (colon == std::string_view::npos) return std::nullopt;
  unsigned number = 0;
  const char* const end = place.data() + place.size();
  const auto [stop, error] = std::from_chars(place.data() + colon + 1, end, number);
  if (error != std::errc{} || stop != end) return std::nullopt;
  place = place.substr(0, colon);
  return number;
}

// "file:line:column: error: text", "program: error: text" or "error: text".
std::optional<Diagnostic> parse_line(const std::string& line) {
  const std::string padded = ": " + line;
  const std::size_t error = std::min(padded.find(": error: "), padded.find(": fatal error: "));
  const std::size_t start = std::min(error, padded.find(": warning: "));
  if (start == std::string::npos || padded.find(": note: ") < start) return std::nullopt;

  Diagnostic diagnostic;
  diagnostic.severity = start == error ? Severity::error : Severity::warning;
  diagnostic.text = padded.substr(padded.find(": ", start + 2) + 2);
  std::string_view place = std::string_view(line).substr(0, start < 2 ? 0 : start - 2);
  if (const std::optional<unsigned> last = take_number(place)) {
    diagnostic.line = take_number(place).value_or(*last);
    diagnostic.file = place;
  }
  return diagnostic;
}

// By its flag, such as -Whip-deprecated-builtins (llvm-project PR 189897).
bool is_deprecation(const Diagnostic& diagnostic) {
  const std::size_t flag = diagnostic.text.rfind("[-W");
  return diagnostic.severity == Severity::warning && flag != std::string::npos &&
         contains(std::string_view(diagnostic.text).substr(flag), "deprecated");
}

}  // namespace

bool DiagnosticKind::fits(const Diagnostic& diagnostic) const {
  const auto says = [&](std::string_view words) {
    return !words.empty() && contains(diagnostic.text, words);
  };
  return (says(fragment) || says(older_fragment)) && !says(unless);
}

bool has_unknown_wording(const Diagnostic& diagnostic) {
  return std::ranges::none_of(kinds,
                              [&](const DiagnosticKind& kind) { return kind.fits(diagnostic); });
}

bool says_undeclared(const Diagnostic& diagnostic, const std::string& name) {
  return contains(diagnostic.text, "undeclared identifier '" + name + "'") ||
         contains(diagnostic.text, "unknown builtin '" + name + "'");
}

const DiagnosticKind* diagnostic_kind_named(std::string_view name) {
  const DiagnosticKind* kind = std::ranges::find(kinds, name, &DiagnosticKind::name);
  return kind != std::end(kinds) ? kind : nullptr;
}

std::vector<Diagnostic> parse_diagnostics(const std::string& log) {
  std::vector<Diagnostic> diagnostics;
  std::istringstream lines(log);
  for (std::string line; std::getline(lines, line);) {
    const std::optional<Diagnostic> diagnostic = parse_line(line);
    if (diagnostic && !is_deprecation(*diagnostic)) diagnostics.push_back(*diagnostic);
  }
  return diagnostics;
}

std::string quote(const std::vector<Diagnostic>& diagnostics) {
  constexpr std::size_t most = 5;
  std::string text;
  for (std::size_t i = 0; i < std::min(diagnostics.size(), most); ++i) {
    const auto& [file, line, severity, message] = diagnostics[i];
    text += concat('\n', file.empty() ? "" : concat(file, ':', line, ": "), name_of(severity), ": ",
                   message);
  }
  if (diagnostics.size() > most) text += concat("\nand ", diagnostics.size() - most, " more");
  return text;
}

std::string_view name_of(Severity severity) {
  return severity == Severity::error ? "error" : "warning";
}

}  // namespace cts::negative

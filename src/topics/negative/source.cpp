#include "source.hpp"

#include <algorithm>
#include <optional>
#include <sstream>
#include <stdexcept>

#include "cts/text.hpp"

namespace cts::negative {
namespace {

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t");
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(" \t") + 1 - first);
}

std::vector<std::string> split_lines(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  std::vector<std::string> lines;
  std::istringstream stream{std::string(text)};
  for (std::string line; std::getline(stream, line);) {
    if (line.ends_with('\r')) line.pop_back();
    lines.push_back(line);
  }
  return lines;
}

// Null if the comment is no expectation. Code has no other comments, so a typing error shows.
std::optional<MarkedLine> parse_expectation(std::string_view comment) {
  MarkedLine line;
  if (comment == "valid") return line;
  constexpr std::string_view for_now = ", for now";
  line.for_now = comment.ends_with(for_now);
  if (line.for_now) comment.remove_suffix(for_now.size());
  const std::size_t colon = comment.find(':');
  if (colon == std::string_view::npos) return std::nullopt;
  const std::string_view severity = comment.substr(0, colon);
  line.severity = severity == "error" ? Severity::error : Severity::warning;
  line.kind = diagnostic_kind_named(trimmed(comment.substr(colon + 1)));
  if (severity != name_of(line.severity) || line.kind == nullptr) return std::nullopt;
  return line;
}

// Keeps, for each #if that is open, why its lines may be left out.
void follow_directive(std::string_view code, std::string_view comment,
                      std::vector<std::string>& absences) {
  const std::string_view directive = trimmed(code.substr(1));
  if (directive.starts_with("endif") && !absences.empty()) absences.pop_back();
  if (!directive.starts_with("if")) return;
  if (!comment.empty()) {
    absences.emplace_back(comment);
  } else {
    absences.push_back(absences.empty() ? concat("left out by ", code) : absences.back());
  }
}

}  // namespace

Source parse_source(const EmbeddedFile& file) {
  Source source = {.name = std::string(file.name), .lines = split_lines(file.text), .marked = {}};
  std::vector<std::string> absences;
  unsigned number = 0;
  for (const std::string_view line : source.lines) {
    ++number;
    const std::size_t slashes = line.find("//");
    const std::string_view code = trimmed(line.substr(0, slashes));
    const std::string_view comment =
        slashes == std::string_view::npos ? "" : trimmed(line.substr(slashes + 2));
    if (code.starts_with('#')) {
      follow_directive(code, comment, absences);
    } else if (!code.empty() && !comment.empty()) {
      std::optional<MarkedLine> marked = parse_expectation(comment);
      if (!marked) {
        throw std::invalid_argument(
            concat(file.name, ':', number, ": '", comment,
                   "' is not 'valid', 'error: KIND' or 'warning: KIND' with a known kind"));
      }
      marked->number = number;
      marked->code = code;
      if (!absences.empty()) marked->absence = absences.back();
      source.marked.push_back(*marked);
    }
  }
  return source;
}

const MarkedLine* Source::marked_at(unsigned number) const {
  const auto line = std::ranges::find(marked, number, &MarkedLine::number);
  return line != marked.end() ? &*line : nullptr;
}

const Source& source_named(std::span<const Source> sources, const std::string& stem) {
  const auto found = std::ranges::find(sources, stem + ".hip", &Source::name);
  if (found == sources.end()) throw std::invalid_argument("rtc_negative/ has no " + stem + ".hip");
  return *found;
}

}  // namespace cts::negative

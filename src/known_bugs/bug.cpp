#include "cts/known_bugs/bug.hpp"

#include <fnmatch.h>
#include <regex.h>

#include <algorithm>
#include <utility>

#include "cts/errors.hpp"
#include "cts/words.hpp"

namespace cts {
namespace {

using Groups = std::vector<std::string>;

class Pattern {
 public:
  explicit Pattern(const std::string& text) {
    if (regcomp(&compiled_, text.c_str(), REG_EXTENDED) != 0) {
      throw BadInput("'" + text + "' is not a valid regular expression");
    }
  }
  ~Pattern() { regfree(&compiled_); }
  Pattern(const Pattern&) = delete;
  Pattern& operator=(const Pattern&) = delete;

  // The whole match and then its groups; nothing if there is no match.
  [[nodiscard]] Groups search(std::string_view line) const {
    const std::string text(line);
    std::vector<regmatch_t> found(compiled_.re_nsub + 1);
    if (regexec(&compiled_, text.c_str(), found.size(), found.data(), 0) != 0) return {};
    Groups groups;
    groups.reserve(found.size());
    for (const auto [start, end] : found) {
      groups.push_back(start < 0 ? "" : text.substr(start, end - start));
    }
    return groups;
  }

 private:
  regex_t compiled_ = {};
};

// $1 stands for the first group of a sign's first line, and so on.
std::string with_groups(std::string pattern, const Groups& groups) {
  for (std::size_t i = 1; i < groups.size(); ++i) {
    std::string literal;
    for (const char letter : groups[i]) {
      literal +=
          contains("[.$+*()", {&letter, 1}) ? std::string{'\\', letter} : std::string{letter};
    }
    const std::string name = '$' + std::to_string(i);
    for (std::size_t at = 0; (at = pattern.find(name, at)) != pattern.npos; at += literal.size()) {
      pattern.replace(at, name.size(), literal);
    }
  }
  return pattern;
}

bool has_lines(std::span<const std::string_view> text, std::span<const Sign::Line> wanted,
               const Groups& groups) {
  if (wanted.empty()) return true;
  const bool has_ban = wanted.front().is_lacking;
  const Pattern first(with_groups(wanted.front().pattern, groups));
  const auto is_banned = [&](std::string_view line) {
    return has_ban && !first.search(line).empty();
  };
  if (has_ban) wanted = wanted.subspan(1);
  if (wanted.empty()) return std::ranges::none_of(text, is_banned);
  const Pattern next(with_groups(wanted.front().pattern, groups));
  for (std::size_t i = 0; i < text.size(); ++i) {
    const Groups found = next.search(text[i]);
    if (!found.empty() &&
        has_lines(text.subspan(i + 1), wanted.subspan(1), groups.empty() ? found : groups)) {
      return true;
    }
    if (is_banned(text[i])) break;
  }
  return false;
}

constexpr std::pair<std::string_view, std::string Bug::*> fields[] = {
    {"summary", &Bug::summary}, {"trigger", &Bug::trigger},       {"evidence", &Bug::evidence},
    {"danger", &Bug::danger},   {"workaround", &Bug::workaround}, {"tried-with", &Bug::tried_with},
    {"report", &Bug::report},   {"seen-in", &Bug::seen_in},       {"fixed-in", &Bug::fixed_in},
    {"targets", &Bug::targets}, {"needs", &Bug::needs},           {"with", &Bug::with},
    {"audit", &Bug::audit}};

constexpr std::string_view required_fields[] = {"summary", "trigger", "evidence", "workaround",
                                                "report",  "seen-in", "targets"};

// In the order of Sign::Output.
constexpr std::string_view output_names[] = {"machine code", "IR", "crash", "diagnostics", "log"};

void add_to_signs(Bug& bug, std::string_view key, const std::string& value) {
  if (key == "shows") {
    const auto* const output = std::ranges::find(output_names, value);
    if (output == std::end(output_names)) {
      throw BadInput("'shows' must be machine code, IR, crash, diagnostics or log");
    }
    bug.signs.push_back({Sign::Output(output - output_names)});
  } else if (key != "has" && key != "lacks") {
    throw BadInput("unknown key '" + std::string(key) + "'");
  } else if (bug.signs.empty()) {
    throw BadInput("'shows' must come before 'has' and 'lacks'");
  } else {
    std::vector<Sign::Line>& lines = bug.signs.back().lines;
    if (key == "lacks" && !lines.empty() && lines.back().is_lacking) {
      throw BadInput("join two 'lacks' in a row with |");
    }
    const Pattern checked(value);
    lines.push_back({value, key == "lacks"});
  }
}

// A line of the heading starts a field, or is indented as far as the values and continues one.
void read_line(Bug& bug, std::string_view line, std::string*& field) {
  if (line.starts_with("//        ")) {
    if (field == nullptr) throw BadInput("only a text field can continue on the next line");
    field->append(" ").append(trimmed(line.substr(2)));
    return;
  }
  const std::string_view key = trimmed(between(line, "//", ":"));
  const std::string value(trimmed(between(line, ":", "")));
  if (value.empty()) throw BadInput("'" + std::string(key) + "' has no value");
  const auto* const known =
      std::ranges::find(fields, key, [](const auto& each) { return each.first; });
  field = known == std::end(fields) ? nullptr : &(bug.*known->second);
  if (field == nullptr) return add_to_signs(bug, key, value);
  *field = value;
}

void check_whole(const Bug& bug) {
  for (const auto& [key, field] : fields) {
    if ((bug.*field).empty() && std::ranges::count(required_fields, key) > 0) {
      throw BadInput("the heading has no '" + std::string(key) + "'");
    }
  }
  const auto is_empty = [](const Sign& sign) { return sign.lines.empty(); };
  if (bug.signs.empty() || std::ranges::any_of(bug.signs, is_empty)) {
    throw BadInput("the heading needs 'shows', and after each a 'has' or a 'lacks'");
  }
  if (!bug.fixed_in.empty() &&
      Pattern("^((^|, )(clang|HIP) [0-9]+\\.[0-9]+)+$").search(bug.fixed_in).empty()) {
    throw BadInput("'fixed-in' must be a release such as clang 23.1 or HIP 7.2");
  }
}

Bug read_bug(const EmbeddedFile& file, const std::string& prelude) {
  Bug bug{.name = std::string(file.name.substr(0, file.name.rfind('.')))};
  std::string_view rest = file.text;
  if (rest.starts_with("\xef\xbb\xbf")) rest.remove_prefix(3);
  unsigned number = 1;
  try {
    for (std::string* field = nullptr; rest.starts_with("//"); ++number) {
      const std::string_view line = rest.substr(0, rest.find('\n'));
      read_line(bug, line, field);
      rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    }
    check_whole(bug);
  } catch (const BadInput& error) {
    throw BadInput(std::string(file.name) + ':' + std::to_string(number) + ": " + error.what());
  }
  bug.code = rest;
  if (!contains(rest, "#include <hip/")) bug.prelude = prelude;
  return bug;
}

}  // namespace

bool Sign::is_in(std::string_view text) const { return has_lines(split(text, "\n"), lines, {}); }

bool Bug::concerns(std::string_view target) const {
  const std::string architecture(target.substr(0, target.find(':')));
  return std::ranges::any_of(split(targets, " "), [&](std::string_view glob) {
    return fnmatch(std::string(glob).c_str(), architecture.c_str(), 0) == 0;
  });
}

bool Bug::shows_in(Sign::Output output) const {
  return std::ranges::count(signs, output, &Sign::output) > 0;
}

bool Bug::crashes_with(std::string_view message) const {
  return std::ranges::any_of(signs, [&](const Sign& sign) {
    return sign.output == Sign::Output::crash && sign.is_in(message);
  });
}

std::vector<Bug> read_bugs(std::span<const EmbeddedFile> files) {
  std::string prelude;
  for (const EmbeddedFile& file : files) prelude += file.name.ends_with(".hip") ? "" : file.text;
  std::vector<Bug> bugs;
  for (const EmbeddedFile& file : files) {
    if (file.name.ends_with(".hip")) bugs.push_back(read_bug(file, prelude));
  }
  std::ranges::sort(bugs, {}, &Bug::name);
  return bugs;
}

}  // namespace cts

// Takes dead parameters and declarations out of the sources that topics write. Those have one
// statement in a line, and a function's first and last line at the left margin.
#include <algorithm>
#include <cctype>

#include "cts/reproducer/reproducer.hpp"
#include "cts/text.hpp"
#include "cts/words.hpp"
#include "source.hpp"

namespace cts {
namespace {

using Text = std::string_view;

Text last_name_in(Text text) {
  text = trimmed(text);
  std::size_t start = text.size();
  while (start > 0 && is_in_name(text[start - 1])) --start;
  return text.substr(start);
}

// What stands between the commas of the list that `text` starts within.
Words items_of(Text text) {
  Words items;
  int depth = 0;
  for (std::size_t start = 0, at = 0; at < text.size() && depth >= 0; ++at) {
    depth += (contains("([{", text.substr(at, 1)) ? 1 : 0) -
             (contains(")]};", text.substr(at, 1)) ? 1 : 0);
    if (depth < 0 || (depth == 0 && text[at] == ',')) {
      items.push_back(text.substr(start, at - start));
      start = at + 1;
    }
  }
  return items;
}

Text rest_of_function(Text source, Text line) {
  const Text rest = source.substr(line.data() + line.size() - source.data());
  return rest.substr(0, rest.find("\n}"));
}

// Nothing unless the line declares one name, and does nothing else.
Text declared_in(Text line) {
  const Text code = trimmed(line);
  if (code.starts_with("Array<")) return last_name_in(code.substr(0, code.find('(')));
  if (code.starts_with("#define ")) return code.ends_with('\\') ? "" : between(code, " ", " (");
  const std::size_t sign = code.find(" = ");
  if (sign == code.npos || !code.ends_with(';') || items_of(code).size() != 1) return {};
  const Text left = code.substr(0, sign);
  if (!contains(left, " ") || left.starts_with("else") || left.find_first_of("([.") != left.npos)
    return {};
  for (std::size_t at = sign; (at = code.find('(', at + 1)) != code.npos;) {
    if (is_in_name(code[at - 1])) return {};  // a call
  }
  return last_name_in(left);
}

bool drop_declaration(std::string& source) {
  for (const Text line : split(source, "\n")) {
    const Text name = declared_in(line);
    if (name.empty()) continue;
    std::string without = source;
    without.erase(line.data() - source.data(), line.size() + 1);
    if (uses(line.starts_with(' ') ? rest_of_function(source, line) : without, name)) continue;
    source = without;
    return true;
  }
  return false;
}

// From the definition and from every call. False if the function is named in any other way.
bool drop_item(std::string& source, const std::string& function, std::size_t index) {
  std::string text = source;
  for (std::size_t at = 0; (at = text.find(function, at)) != text.npos;) {
    const bool is_part = at > 0 && is_in_name(text[at - 1]);
    at += function.size();
    if (is_part || is_in_name(text[at])) continue;
    if (text.compare(at, 3, "<<<") == 0) at = text.find(">>>", at) + 3;
    const Words items = items_of(Text(text).substr(at + 1));
    if (text[at] != '(' || index >= items.size()) return false;
    const std::size_t start = items[index].data() - text.data();
    const std::size_t separator = index > 0 ? 1 : items.size() > 1 ? 2 : 0;
    text.erase(index > 0 ? start - 1 : start, items[index].size() + separator);
  }
  source = text;
  return true;
}

bool drop_parameter(std::string& source) {
  for (const Text line : split(source, "\n")) {
    if (line.starts_with(' ') || !line.ends_with(") {")) continue;
    std::size_t opening = line.size() - 3;
    for (int depth = 1; opening > 0 && depth > 0;) {
      --opening;
      depth += (line[opening] == ')' ? 1 : 0) - (line[opening] == '(' ? 1 : 0);
    }
    const std::string function(last_name_in(line.substr(0, opening)));
    const Words parameters = items_of(line.substr(opening + 1));
    for (std::size_t i = 0; i < parameters.size() && !function.empty(); ++i) {
      const Text name = last_name_in(parameters[i]);
      if (name.empty() || uses(rest_of_function(source, line), name)) continue;
      if (drop_item(source, function, i)) return true;
    }
  }
  return false;
}

}  // namespace

std::string without_dead_parts(std::string source) {
  while (drop_declaration(source) || drop_parameter(source)) continue;
  return source;
}

}  // namespace cts

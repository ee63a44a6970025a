#include "quoting.hpp"

#include <algorithm>
#include <cctype>
#include <cstdio>

namespace cts {
namespace {

// The length of the multi-byte character that `text` starts with; 0 if it is malformed.
std::size_t utf8_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const std::size_t length = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
  if (lead < 0xc2 || lead > 0xf4 || text.size() < length) return 0;
  char32_t code = lead & (0x7fU >> length);
  for (const unsigned char byte : text.substr(1, length - 1)) {
    if ((byte & 0xc0) != 0x80) return 0;
    code = code << 6 | (byte & 0x3f);
  }
  const bool overlong = code < (length == 4 ? 0x10000 : length == 3 ? 0x800 : 0x80);
  const bool surrogate = code >= 0xd800 && code <= 0xdfff;
  return overlong || surrogate || code > 0x10ffff ? 0 : length;
}

bool stands_for_itself(unsigned char byte) {
  return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\';
}

// Appends the character that `text` starts with, and returns how many bytes it took.
std::size_t append_special(std::string& json, std::string_view text) {
  const auto byte = static_cast<unsigned char>(text[0]);
  if (byte >= 0x80) {
    const std::size_t length = utf8_length(text);
    json += length > 0 ? text.substr(0, length) : "\\ufffd";
    return std::max<std::size_t>(length, 1);
  }
  if (byte == '\n') {
    json += "\\n";
  } else if (byte == '"' || byte == '\\') {
    json += {'\\', text[0]};
  } else {
    char escape[sizeof "\\u0000"];
    std::snprintf(escape, sizeof escape, "\\u%04x", byte);
    json += escape;
  }
  return 1;
}

std::string backslash(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char character : text) {
    if (special.find(character) != std::string_view::npos) escaped += '\\';
    escaped += character;
  }
  return escaped;
}

}  // namespace

std::string json_string(std::string_view text) {
  std::string json = "\"";
  json.reserve(text.size() + 2);
  while (!text.empty()) {
    const std::size_t plain = std::ranges::find_if_not(text, stands_for_itself) - text.begin();
    json += text.substr(0, plain);
    text.remove_prefix(plain);
    if (!text.empty()) text.remove_prefix(append_special(json, text));
  }
  json += '"';
  return json;
}

std::string json_list(const std::vector<std::string>& texts) {
  std::string items;
  for (const std::string& text : texts)
    items.append(items.empty() ? "" : ", ").append(json_string(text));
  return '[' + items + ']';
}

std::string shell_word(std::string_view text) {
  const auto is_safe = [](char character) {
    return std::isalnum(static_cast<unsigned char>(character)) != 0 ||
           std::string_view("_-+=:,./").find(character) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, is_safe)) return std::string(text);
  std::string word = "'";
  for (const char character : text) {
    if (character == '\'') word += "'\\'";
    word += character;
  }
  word += '\'';
  return word;
}

std::string exact_glob(std::string_view text) { return backslash(text, "\\*?["); }

std::string exact_filter(std::string_view test_name) { return backslash(test_name, "\\,[]\"~"); }

}  // namespace cts

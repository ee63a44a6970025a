#include "cts/words.hpp"

#include <algorithm>
#include <charconv>

namespace cts {

Words split(std::string_view text, std::string_view separators) {
  Words words;
  while (!text.empty()) {
    const std::size_t end =
        std::min(separators.size() == 1 ? text.find(separators[0]) : text.find_first_of(separators),
                 text.size());
    if (end > 0) words.push_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return words;
}

bool has(const Words& words, std::string_view word) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

bool contains(std::string_view text, std::string_view part) { return text.find(part) != text.npos; }

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string_view between(std::string_view text, std::string_view opening,
                         std::string_view closers) {
  const std::size_t start = text.find(opening);
  if (start == text.npos) return {};
  text.remove_prefix(start + opening.size());
  return text.substr(0, text.find_first_of(closers));
}

std::string filled(std::string_view code,
                   std::initializer_list<std::pair<std::string_view, std::string>> words) {
  std::string text(code);
  for (const auto& [word, value] : words) {
    for (std::size_t at = 0; (at = text.find(word, at)) != text.npos; at += value.size()) {
      text.replace(at, word.size(), value);
    }
  }
  return text;
}

unsigned leading_number(std::string_view text) {
  const bool is_hex = text.starts_with("0x");
  if (is_hex) text.remove_prefix(2);
  unsigned number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number, is_hex ? 16 : 10);
  return number;
}

}  // namespace cts

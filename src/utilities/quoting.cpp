#include "cts/quoting.hpp"

#include <algorithm>
#include <cctype>

namespace cts {
namespace {

std::string backslash(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char character : text) {
    if (special.find(character) != std::string_view::npos) escaped += '\\';
    escaped += character;
  }
  return escaped;
}

}  // namespace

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

std::string shell_command(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words)
    text.append(text.empty() ? "" : " ").append(shell_word(word));
  return text;
}

std::string exact_glob(std::string_view text) { return backslash(text, "\\*?["); }

std::string exact_filter(std::string_view test_name) { return backslash(test_name, "\\,[]\"~"); }

}  // namespace cts

#include "isa/syntax.hpp"

#include <charconv>

namespace hipsim {

Syntax::Syntax(std::string_view text) {
  // Operands are joined by commas and modifiers by spaces, except inside brackets.
  std::string token;
  int depth = 0;
  bool operand_expected = false;
  for (const char character : join(text, ' ')) {
    if (character == '(' || character == '[') ++depth;
    if (character == ')' || character == ']') --depth;
    if (depth != 0 || (character != ' ' && character != ',')) {
      if (character != ' ') token += character;
      continue;
    }
    if (token.empty()) continue;
    const bool is_mnemonic = mnemonic.empty();
    if (is_mnemonic) {
      mnemonic = token;
    } else if (operand_expected) {
      operands.push_back(token);
    } else {
      const std::size_t colon = token.find(':');
      modifiers[token.substr(0, colon)] = colon == std::string::npos ? "" : token.substr(colon + 1);
    }
    operand_expected = is_mnemonic || character == ',';
    token.clear();
  }
}

std::optional<std::string> Syntax::take(const std::string& modifier) {
  const auto node = modifiers.extract(modifier);
  return node ? std::optional(node.mapped()) : std::nullopt;
}

i64 Syntax::take_number(const std::string& modifier, i64 absent) {
  const auto value = take(modifier);
  return value ? parse_integer(*value) : absent;
}

std::vector<i64> Syntax::take_list(const std::string& modifier) {
  std::string text = take(modifier).value_or("");
  unwrap(text, "[", "]");
  std::vector<i64> list;
  for (const std::string& item : split(text, ',')) list.push_back(parse_integer(item));
  return list;
}

void Syntax::expect_operands(std::size_t count) const {
  if (operands.size() != count) give_up("expected ", count, " operands");
}

bool buffer_atomic_returns(const Syntax& syntax) {
  const auto hint = syntax.modifiers.find("th");
  return syntax.modifiers.contains("glc") || syntax.modifiers.contains("sc0") ||
         (hint != syntax.modifiers.end() && hint->second.ends_with("_RETURN"));
}

i64 parse_integer(std::string_view text) {
  std::string digits(text);
  const bool negative = unwrap(digits, "-");
  const int base = unwrap(digits, "0x") ? 16 : 10;
  u64 value = 0;
  const char* const end = digits.data() + digits.size();
  const auto [rest, error] = std::from_chars(digits.data(), end, value, base);
  if (error != std::errc{} || rest != end) give_up("unknown operand '", text, "'");
  return static_cast<i64>(negative ? -value : value);
}

bool unwrap(std::string& text, std::string_view prefix, std::string_view suffix) {
  const std::size_t wrapping = prefix.size() + suffix.size();
  if (text.size() < wrapping || !text.starts_with(prefix) || !text.ends_with(suffix)) return false;
  text = text.substr(prefix.size(), text.size() - wrapping);
  return true;
}

}  // namespace hipsim

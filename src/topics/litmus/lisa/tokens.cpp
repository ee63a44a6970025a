#include "tokens.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "cts/errors.hpp"
#include "cts/text.hpp"

namespace cts::litmus::lisa {
namespace {

bool is_digit(unsigned char letter) { return std::isdigit(letter) != 0; }
bool is_in_word(unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; }
bool is_not_ascii(unsigned char letter) { return letter >= 0x80; }

std::size_t length_of_token(std::string_view rest) {
  if (rest.starts_with("/\\") || rest.starts_with("\\/")) return 2;
  const auto run_of = [&](auto belongs) {
    return std::find_if_not(rest.begin() + 1, rest.end(), belongs) - rest.begin();
  };
  if (is_in_word(rest[0]) || is_number(rest)) return run_of(is_in_word);
  return is_not_ascii(rest[0]) ? run_of(is_not_ascii) : 1;
}

}  // namespace

bool is_number(std::string_view token) {
  if (token.starts_with('-')) token.remove_prefix(1);
  return !token.empty() && is_digit(token[0]);
}

bool is_register(std::string_view token) {
  return token.size() > 1 && token[0] == 'r' && std::ranges::all_of(token.substr(1), is_digit);
}

Tokens::Tokens(std::string_view text, std::string origin) : origin_(std::move(origin)) {
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  if (text.find('\0') != text.npos) refuse("this is not UTF-8 text", 1);
  unsigned line = 1;
  for (bool follows_space = false; !text.empty();) {
    std::size_t length = 1;
    // A string, like a comment, only describes the test.
    const std::string_view closing = text.starts_with("(*") ? "*)" : text[0] == '"' ? "\"" : "";
    const bool is_space =
        !closing.empty() || std::isspace(static_cast<unsigned char>(text[0])) != 0;
    if (!closing.empty()) {
      const std::size_t end = text.find(closing, closing.size());
      if (end == text.npos) refuse(concat("the closing ", closing, " is missing"), line);
      length = end + closing.size();
    } else if (!is_space) {
      length = length_of_token(text);
      tokens_.push_back({text.substr(0, length), line, follows_space});
    }
    follows_space = is_space;
    line += std::ranges::count(text.substr(0, length), '\n');
    if (text[0] == '\r' && !text.starts_with("\r\n")) ++line;
    text.remove_prefix(length);
  }
}

std::string_view Tokens::peek(std::size_t ahead) const {
  return next_ + ahead < tokens_.size() ? tokens_[next_ + ahead].text : "";
}

unsigned Tokens::line() const {
  return tokens_.empty() ? 1 : tokens_[std::min(next_, tokens_.size() - 1)].line;
}

std::string Tokens::take() {
  if (peek().empty()) refuse_next("more");
  return std::string(tokens_[next_++].text);
}

bool Tokens::accept(std::string_view token) {
  if (peek() != token) return false;
  ++next_;
  return true;
}

void Tokens::expect(std::string_view token) {
  if (!accept(token)) refuse_next(concat('\'', token, '\''));
}

std::string Tokens::take_name(std::string_view what) {
  if (peek().empty() || !is_in_word(peek()[0]) || is_number(peek()) || is_register(peek())) {
    refuse_next(what);
  }
  return take();
}

int Tokens::take_number() {
  const std::string_view token = peek();
  const std::string_view digits = token.substr(token.starts_with("0x") ? 2 : 0);
  int number = 0;
  const auto [end, error] =
      std::from_chars(digits.begin(), digits.end(), number, digits.size() < token.size() ? 16 : 10);
  if (error != std::errc() || end != digits.end()) refuse_next("a number that fits an int");
  ++next_;
  return number;
}

std::string Tokens::take_rest_of_line() {
  const std::size_t start = next_;
  while (next_ < tokens_.size() && tokens_[next_].line == tokens_[start - 1].line) ++next_;
  return text_since(start);
}

std::string Tokens::text_since(std::size_t position) const {
  std::string text;
  for (std::size_t i = position; i < next_; ++i) {
    text.append(i > position && tokens_[i].follows_space ? " " : "").append(tokens_[i].text);
  }
  return text;
}

void Tokens::refuse(const std::string& why, unsigned line) const {
  throw BadInput(concat(origin_, ':', line, ": ", why));
}

void Tokens::refuse_next(std::string_view expected) const {
  refuse(concat("expected ", expected, ", but found ",
                peek().empty() ? "the end of the file" : concat('\'', peek(), '\'')),
         line());
}

}  // namespace cts::litmus::lisa

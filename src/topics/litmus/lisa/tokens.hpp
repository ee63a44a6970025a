// The words and signs of a LISA test, each with its line.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cts::litmus::lisa {

// Whatever does not fit throws BadInput, with the origin and the line.
class Tokens {
 public:
  Tokens(std::string_view text, std::string origin);

  // Empty at the end.
  [[nodiscard]] std::string_view peek(std::size_t ahead = 0) const;
  [[nodiscard]] unsigned line() const;
  std::string take();
  bool accept(std::string_view token);
  void expect(std::string_view token);
  // `what` is for the error, as in "a location".
  std::string take_name(std::string_view what);
  int take_number();
  // What is left of the line of the last token.
  std::string take_rest_of_line();

  [[nodiscard]] std::size_t position() const { return next_; }
  // All that has been taken since then.
  [[nodiscard]] std::string text_since(std::size_t position) const;

  [[noreturn]] void refuse(const std::string& why, unsigned line) const;
  [[noreturn]] void refuse_next(std::string_view expected) const;

 private:
  struct Token {
    std::string_view text;
    unsigned line;
    bool follows_space;
  };

  std::string origin_;
  std::vector<Token> tokens_;
  std::size_t next_ = 0;
};

bool is_number(std::string_view token);
bool is_register(std::string_view token);

}  // namespace cts::litmus::lisa

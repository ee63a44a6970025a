// Taking text apart, such as a compiler's output.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace cts {

using Words = std::vector<std::string_view>;

// Splits at any of the separators, and leaves out what is empty.
Words split(std::string_view text, std::string_view separators);

bool has(const Words& words, std::string_view word);
bool contains(std::string_view text, std::string_view part);
std::string_view trimmed(std::string_view text);

// What follows the first `opening`, up to any of the `closers`. Empty if there is no opening.
std::string_view between(std::string_view text, std::string_view opening, std::string_view closers);

// Replaces each word in turn, so a value may hold the words that follow it.
std::string filled(std::string_view code,
                   std::initializer_list<std::pair<std::string_view, std::string>> words);

// The decimal or 0x number that `text` starts with; zero if it starts with none.
unsigned leading_number(std::string_view text);

}  // namespace cts

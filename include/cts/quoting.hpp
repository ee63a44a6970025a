// Arbitrary text as one literal of another language.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cts {

// One word of a POSIX shell.
std::string shell_word(std::string_view text);
std::string shell_command(const std::vector<std::string>& words);

// A glob, and a Catch2 filter, that match this text and nothing else.
std::string exact_glob(std::string_view text);
std::string exact_filter(std::string_view test_name);

}  // namespace cts

// Arbitrary text as one literal of each language that the runner writes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cts {

// A JSON string, which is also a TOML one. Bytes that are not UTF-8 become U+FFFD.
std::string json_string(std::string_view text);
std::string json_list(const std::vector<std::string>& texts);

// One word of a POSIX shell.
std::string shell_word(std::string_view text);

// A glob, and a Catch2 filter, that match this text and nothing else.
std::string exact_glob(std::string_view text);
std::string exact_filter(std::string_view test_name);

}  // namespace cts

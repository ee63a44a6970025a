// Arbitrary text as one literal of each language that the frame writes.
#pragma once

#include <string>
#include <string_view>

namespace cts {

// A JSON string, which is also a TOML one. Bytes that are not UTF-8 become U+FFFD.
std::string json_string(std::string_view text);

// One word of a POSIX shell.
std::string shell_word(std::string_view text);

// A glob, and a Catch2 filter, that match this text and nothing else.
std::string exact_glob(std::string_view text);
std::string exact_filter(std::string_view test_name);

}  // namespace cts

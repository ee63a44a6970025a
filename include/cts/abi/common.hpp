// What every topic's kernels and host code agree on.
#pragma once

#include <cstdint>

namespace cts {

// Memory for results starts with this in each byte, so that a thread which never wrote shows.
inline constexpr int untouched_byte = 0xa5;
inline constexpr std::uint64_t untouched_word = 0xa5a5a5a5a5a5a5a5;

inline constexpr unsigned largest_block = 1024;

}  // namespace cts

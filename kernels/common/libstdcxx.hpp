// Lets device code index a std::array. It has to come before <array>.
#pragma once

#include <cstddef>

// A recent libstdc++ checks the subscript through a host function. clang's wrapper of that library
// adds one for the device, but clang 19 lacks the wrapper, and clang 20 drops it with -nogpuinc.
#ifndef __CLANG_CUDA_WRAPPERS_BITS_CPP_CONFIG
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
namespace std {
__attribute__((device)) inline void __glibcxx_assert_fail() { __builtin_trap(); }
__attribute__((device)) inline void __glibcxx_assert_fail(const char*, int, const char*,
                                                          const char*) {
  __builtin_trap();
}
}  // namespace std
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
#endif

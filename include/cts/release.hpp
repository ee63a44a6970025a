// Which toolchain release should have which function. The kernels only probe; this is what turns
// a function that has vanished into a failure instead of a skip.
#pragma once

#include <compare>
#include <optional>
#include <string>

#include "cts/kernel_spec.hpp"

namespace cts {

struct ReleaseNumber {
  int first = 0;
  int second = 0;

  friend constexpr auto operator<=>(const ReleaseNumber&, const ReleaseNumber&) = default;
};

struct Release {
  ReleaseNumber clang;
  ReleaseNumber hip;  // zero with CUDA's headers
  bool cuda = false;
  bool unsafe_float_atomics = false;  // -munsafe-fp-atomics
};

// Why this release need not have the kernel's function; nothing if it should have it.
std::optional<std::string> excuse_for_absence(const KernelSpec& spec, const Release& release);

}  // namespace cts

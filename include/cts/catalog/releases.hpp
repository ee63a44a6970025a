// Which toolchain release should have which function. The kernels only probe; this is what turns
// a function that has vanished into a failure instead of a skip.
#pragma once

#include <compare>
#include <initializer_list>
#include <optional>
#include <string>

#include "cts/catalog/barriers.hpp"
#include "cts/catalog/kernel_spec.hpp"
#include "cts/catalog/targets.hpp"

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
  bool unsafe_float_atomics = false;            // -munsafe-fp-atomics
  Generation generation = Generation::unknown;  // of its first target
};

inline constexpr ReleaseNumber always{};
inline constexpr ReleaseNumber never{1'000'000, 0};

// From which release on a function has to exist. An earlier one that has it is tested too.
struct MinimumVersion {
  ReleaseNumber clang = always;
  ReleaseNumber hip = always;
  bool in_cuda = true;
  std::initializer_list<Generation> generations = {};  // the only ones that have it, if any
};

MinimumVersion minimum_version(std::string_view function, Type type);

// Why this release need not have the call; nothing if it should have it.
std::optional<std::string> reason_for_absence(const KernelSpec& spec, const Release& release);
std::optional<std::string> reason_for_absence(const FenceInfo& fence, const Release& release);
std::optional<std::string> reason_for_absence(const BarrierInfo& barrier, const Release& release);

// From this release on, __hip_atomic_* are deprecated, and a clang need not have them.
inline constexpr ReleaseNumber hip_builtins_deprecated_in{24, 0};

// From this release on, __builtin_amdgcn_fence takes the names of address spaces.
inline constexpr ReleaseNumber fence_masks_since{19, 1};

// "22.1"
std::string text_of(ReleaseNumber number);
// Of "22.1.8"
ReleaseNumber release_number(std::string_view version);

}  // namespace cts

// What a kernel file needs to tell the registry which of its kernels were built.
#pragma once

#include "common/call.hpp"
#include "cts/gpu/kernel_registry.hpp"

namespace cts {

using State = KernelEntry::State;

// The build's compiler launcher defines these macros when it has narrowed down a crash. Each file
// has its own list, hence the internal linkage.
namespace {

#ifdef CTS_CRASHED_UNIT
constexpr bool unit_crashed_compiler = true;
#else
constexpr bool unit_crashed_compiler = false;
#endif

constexpr bool crashed_compiler([[maybe_unused]] KernelKey key) {
#ifdef CTS_CRASHED_KERNELS
  constexpr KernelKey crashed[] = {CTS_CRASHED_KERNELS};
  for (const KernelKey candidate : crashed) {
    if (candidate == key) return true;
  }
#endif
  return unit_crashed_compiler;
}

// For a kernel whose key is a KernelSpec. `exists` says whether the toolchain has its function.
[[maybe_unused]] constexpr State state_of(KernelKey key, Family family, bool exists) {
  if (!exists || native_scope(family, spec_of(key).scope) == no_such_scope) return State::absent;
  return crashed_compiler(key) ? State::crashed_compiler : State::built;
}

}  // namespace
}  // namespace cts

// What the toolchain that built the kernels has, and what becomes of a case whose kernel it lacks.
#pragma once

#include <optional>
#include <string>

#include "cts/gpu/kernel_registry.hpp"
#include "cts/runner/outcome.hpp"
#include "cts/runner/toolchain.hpp"

namespace cts {

inline const Release& release_under_test() {
  static const Release release = [] {
    Release built = kernel_release();
    built.unsafe_float_atomics =
        build_toolchain().flags.find("-munsafe-fp-atomics") != std::string::npos;
    return built;
  }();
  return release;
}

// `absence` says why this release need not have the kernel's function, if it need not.
inline Outcome without_kernel(KernelEntry::State state, const std::optional<std::string>& absence) {
  if (state == KernelEntry::State::crashed_compiler) {
    return failed(FailureKind::compiler_crash, "the compiler crashed on this kernel");
  }
  if (absence) return skipped(Reason::function_absent, *absence);
  return failed(FailureKind::missing_api, "this release should have the function, and lacks it");
}

}  // namespace cts

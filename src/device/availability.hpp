// What the toolchain that built the kernels has, and what becomes of a case whose kernel it lacks.
#pragma once

#include <optional>
#include <string>

#include "cts/kernel_table.hpp"
#include "cts/outcome.hpp"
#include "cts/toolchain.hpp"

namespace cts {

inline const Release& release_under_test() {
  static const Release release = [] {
    Release built = kernel_release();
    built.unsafe_float_atomics = toolchain().flags.find("-munsafe-fp-atomics") != std::string::npos;
    return built;
  }();
  return release;
}

// `excuse` says why this release need not have the kernel's function, if it need not.
inline Outcome without_kernel(KernelEntry::State state, const std::optional<std::string>& excuse) {
  if (state == KernelEntry::State::crashed_compiler) {
    return failed(FailureKind::compiler_crash, "the compiler crashed on this kernel");
  }
  if (excuse) return skipped(*excuse);
  return failed(FailureKind::missing_api, "this release should have the function, and lacks it");
}

}  // namespace cts

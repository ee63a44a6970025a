// Takes the place of what the build generates: a suite that was built on another machine.
#include <hip/hip_version.h>

#include "cts/runner/toolchain.hpp"
#include "cts/text.hpp"

namespace cts {

const Toolchain& build_toolchain() {
  static const auto* const facts =
      new Toolchain{.compiler_vendor = "amd-clang",
                    .compiler_version = "1.0.0",
                    .flags = "-O3 --rocm-path=/nonexistent/rocm",
                    .hip_version = concat(HIP_VERSION_MAJOR, '.', HIP_VERSION_MINOR, ".0"),
                    .architectures = {"gfx90a"},
                    .compiler_path = "/nonexistent/rocm/clang++"};
  return *facts;
}

}  // namespace cts

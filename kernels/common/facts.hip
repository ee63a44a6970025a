// What only the device compiler can tell or provide.
#include "common/platform.hpp"
#include "cts/gpu/kernel_registry.hpp"

namespace cts {

__device__ __attribute__((aligned(256))) unsigned char device_variable[device_variable_bytes];

const void* device_variable_symbol() { return device_variable; }

Release kernel_release() {
  return {.clang = {__clang_major__, __clang_minor__},
          .hip = {platform::hip_version[0], platform::hip_version[1]},
          .cuda = platform::is_cuda};
}

}  // namespace cts

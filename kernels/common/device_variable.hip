// The variable for the cases whose cells live in one.
#include "common/platform.hpp"
#include "cts/gpu/kernel_registry.hpp"

namespace cts {

__device__ __attribute__((aligned(256))) unsigned char device_variable[device_variable_bytes];

const void* device_variable_symbol() { return device_variable; }

}  // namespace cts

// With --compiler: has kernels compiled, and loads them.
#pragma once

#include "cts/gpu/kernel.hpp"

namespace cts {

// Compiling many at once is far quicker, so they are first ordered. The second throws BadInput.
void order_kernel(const KernelId& id);
void compile_ordered_kernels();

Kernel compiled_kernel(const KernelId& id);

// In place of the build's __device__ array, for which the device may have no code.
void* compiled_device_variable();

}  // namespace cts

// What all the calls that launch a kernel, or ask about one, have in common.
#pragma once

#include "runtime/runtime.hpp"

namespace hipsim {

// What stands between <<< and >>>.
struct Configuration {
  dim3 grid;
  dim3 block;
  size_t dynamic_lds_size;
  hipStream_t stream;
  bool is_cooperative = false;
};

// `program` is the kernel's on the current device.
hipError_t launch_kernel(Runtime& state, const Kernel& kernel, Program& program,
                         const Configuration& configuration, void* const* arguments);

// HIP's two questions about occupancy. The answers count the blocks that hipsim keeps resident.
hipError_t report_active_blocks(const Runtime& state, const Kernel& kernel, int block_size,
                                size_t dynamic_lds_size, int* blocks);
hipError_t suggest_block_size(const Runtime& state, const Kernel& kernel, int limit,
                              size_t dynamic_lds_size, int* grid_size, int* block_size);

}  // namespace hipsim

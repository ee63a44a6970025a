// The calls by which compiled code registers its kernels, asks about them and launches them.
#include "runtime/kernel_calls.hpp"

#include <algorithm>

#include "machine/scheduler.hpp"
#include "runtime/arguments.hpp"

using namespace hipsim;

namespace {

struct FatBinaryWrapper {
  u32 magic;
  u32 version;
  const char* bundle;
};

constexpr u32 wrapper_magic = 0x48495046;  // "HIPF"

// A stack, since evaluating one launch's arguments may launch another kernel.
thread_local std::vector<Configuration> configurations;

hipError_t check_limits(const Launch& launch, u32 max_lds_size) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const u64 threads = u64{launch.grid[axis]} * launch.block[axis];
    if (threads == 0 || threads >> 32 != 0 || launch.block[axis] > max_block_size) {
      return hipErrorInvalidConfiguration;
    }
  }
  if (volume(launch.block) > max_block_size) return hipErrorInvalidConfiguration;
  if (volume(launch.block) > launch.kernel->metadata.max_block_size) return hipErrorLaunchFailure;
  return launch.lds_size() <= max_lds_size ? hipSuccess : hipErrorInvalidValue;
}

void add_symbol(std::deque<Symbol> Registry::* list, const Symbol& symbol) {
  static_cast<void>(hip_call([&](Runtime& state) {
    (state.registry.*list).push_back(symbol);
    return hipSuccess;
  }));
}

template <class Body>
hipError_t stub_call(const void* stub, const Body& body) {
  return hip_call([&](Runtime& state) {
    const Function* const function = state.registry.find_function(stub, state.settings().target);
    return function != nullptr ? body(state, *function) : hipErrorInvalidDeviceFunction;
  });
}

hipError_t launch_stub(const void* stub, const Configuration& configuration, void** arguments) {
  return stub_call(stub, [&](Runtime& state, const Function& function) {
    return launch_kernel(state, function.kernel,
                         function.module->program(state.hardware, this_thread().device),
                         configuration, arguments);
  });
}

// On the whole device. Zero if such a block cannot be launched.
u64 blocks_that_fit(const Runtime& state, const Kernel& kernel, u32 threads,
                    size_t dynamic_lds_size) {
  if (dynamic_lds_size > state.max_lds_size()) return 0;
  const Launch launch{&kernel,   nullptr,         0,
                      {1, 1, 1}, {threads, 1, 1}, static_cast<u32>(dynamic_lds_size)};
  if (check_limits(launch, state.max_lds_size()) != hipSuccess) return 0;
  return resident_blocks(launch, state.settings());
}

}  // namespace

hipError_t hipsim::launch_kernel(Runtime& state, const Kernel& kernel, Program& program,
                                 const Configuration& configuration, void* const* arguments) {
  const auto& [grid, block, dynamic_lds_size, handle, is_cooperative] = configuration;
  const Stream* const stream = state.find_stream(handle);
  if (stream == nullptr || stream->device != this_thread().device) return hipErrorInvalidHandle;
  const u32 max_lds_size = state.max_lds_size();
  if (dynamic_lds_size > max_lds_size) return hipErrorInvalidValue;

  Launch launch{&kernel,
                &program,
                stream->device,
                {grid.x, grid.y, grid.z},
                {block.x, block.y, block.z},
                static_cast<u32>(dynamic_lds_size)};
  if (const hipError_t error = check_limits(launch, max_lds_size); error != hipSuccess) {
    return error;
  }
  if (is_cooperative && volume(launch.grid) > resident_blocks(launch, state.settings())) {
    return hipErrorCooperativeLaunchTooLarge;
  }
  try {
    if (is_cooperative) prepare_cooperation(launch, state.hardware);
    prepare_launch(launch, arguments, state.hardware);
  } catch (const std::exception& error) {
    rethrow_as(error, "cannot launch ", demangle(kernel.name), ": ", error.what());
  }
  state.queue.submit(*stream, launch);
  return hipSuccess;
}

hipError_t hipsim::report_active_blocks(const Runtime& state, const Kernel& kernel, int block_size,
                                        size_t dynamic_lds_size, int* blocks) {
  if (block_size <= 0) return hipErrorInvalidValue;
  return answer(blocks, blocks_that_fit(state, kernel, block_size, dynamic_lds_size) /
                            state.settings().compute_units);
}

// As in HIP, it is the largest that is allowed.
hipError_t hipsim::suggest_block_size(const Runtime& state, const Kernel& kernel, int limit,
                                      size_t dynamic_lds_size, int* grid_size, int* block_size) {
  u32 threads = std::min<u64>(kernel.metadata.max_block_size, max_block_size);
  if (limit > 0) threads = std::min<u32>(threads, limit);
  const hipError_t error = answer(block_size, threads);
  return error != hipSuccess
             ? error
             : answer(grid_size, blocks_that_fit(state, kernel, threads, dynamic_lds_size));
}

// NOLINTBEGIN(bugprone-reserved-identifier): the compiler chose these names.
#pragma GCC visibility push(default)
extern "C" {

void* __hipRegisterFatBinary(const FatBinaryWrapper* wrapper) {
  Module* module = nullptr;
  static_cast<void>(hip_call([&](Runtime& state) {
    if (wrapper->magic != wrapper_magic) give_up("unknown kind of fat binary");
    module = &state.registry.modules.emplace_back(wrapper->bundle);
    return hipSuccess;
  }));
  return module;
}

// Its kernels must not outlive the code that they run.
void __hipUnregisterFatBinary(void* /*module*/) {
  static_cast<void>(hip_call([&](Runtime& state) {
    state.queue.finish_all();
    return hipSuccess;
  }));
}

// Both are passed further arguments, which say nothing that the code object does not.
void __hipRegisterFunction(void* module, const void* stub, const char* /*unused*/,
                           const char* name) {
  add_symbol(&Registry::kernels, {stub, static_cast<Module*>(module), name});
}

void __hipRegisterVar(void* module, const void* shadow, const char* /*unused*/, const char* name) {
  add_symbol(&Registry::variables, {shadow, static_cast<Module*>(module), name});
}
}
#pragma GCC visibility pop

hipError_t __hipPushCallConfiguration(dim3 gridDim, dim3 blockDim, size_t sharedMem,
                                      hipStream_t stream) {
  configurations.push_back({gridDim, blockDim, sharedMem, stream});
  return hipSuccess;
}

hipError_t __hipPopCallConfiguration(dim3* gridDim, dim3* blockDim, size_t* sharedMem,
                                     hipStream_t* stream) {
  if (configurations.empty()) return hipErrorMissingConfiguration;
  const Configuration& last = configurations.back();
  *gridDim = last.grid;
  *blockDim = last.block;
  *sharedMem = last.dynamic_lds_size;
  *stream = last.stream;
  configurations.pop_back();
  return hipSuccess;
}
// NOLINTEND(bugprone-reserved-identifier)

hipError_t hipLaunchKernel(const void* function_address, dim3 numBlocks, dim3 dimBlocks,
                           void** args, size_t sharedMemBytes, hipStream_t stream) {
  return launch_stub(function_address, {numBlocks, dimBlocks, sharedMemBytes, stream}, args);
}

hipError_t hipLaunchCooperativeKernel(const void* f, dim3 gridDim, dim3 blockDimX,
                                      void** kernelParams, unsigned sharedMemBytes,
                                      hipStream_t stream) {
  return launch_stub(f, {gridDim, blockDimX, sharedMemBytes, stream, true}, kernelParams);
}

// As in HIP, neither attribute changes what a launch may ask for.
hipError_t hipFuncSetAttribute(const void* func, hipFuncAttribute attr, int value) {
  return stub_call(func, [&](Runtime& state, const Function& function) {
    bool valid = false;
    if (attr == hipFuncAttributeMaxDynamicSharedMemorySize) {
      valid = value >= 0 && blocks_that_fit(state, function.kernel, 1, value) != 0;
    } else if (attr == hipFuncAttributePreferredSharedMemoryCarveout) {
      valid = value >= -1 && value <= 100;  // a percentage, or -1 for the default
    } else {
      stop_at_unknown("attribute ", attr, " in hipFuncSetAttribute");
    }
    return valid ? hipSuccess : hipErrorInvalidValue;
  });
}

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int* numBlocks, const void* f,
                                                        int blockSize, size_t dynSharedMemPerBlk) {
  return stub_call(f, [&](Runtime& state, const Function& function) {
    return report_active_blocks(state, function.kernel, blockSize, dynSharedMemPerBlk, numBlocks);
  });
}

// The flags of the occupancy calls mean nothing on AMD's GPUs.
hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* numBlocks, const void* f,
                                                                 int blockSize,
                                                                 size_t dynSharedMemPerBlk,
                                                                 unsigned /*flags*/) {
  return hipOccupancyMaxActiveBlocksPerMultiprocessor(numBlocks, f, blockSize, dynSharedMemPerBlk);
}

hipError_t hipOccupancyMaxPotentialBlockSize(int* gridSize, int* blockSize, const void* f,
                                             size_t dynSharedMemPerBlk, int blockSizeLimit) {
  return stub_call(f, [&](Runtime& state, const Function& function) {
    return suggest_block_size(state, function.kernel, blockSizeLimit, dynSharedMemPerBlk, gridSize,
                              blockSize);
  });
}

// The calls by which a program loads code objects of its own, and launches their kernels.
#include <algorithm>

#include "loader/bundle.hpp"
#include "runtime/kernel_calls.hpp"

using namespace hipsim;

namespace {

// As in ROCm, a module can be used only while the device that loaded it is current.
LoadedModule* usable_module(Runtime& state, hipModule_t handle) {
  LoadedModule* const module = state.registry.loaded.find(handle);
  return module != nullptr && module->device == this_thread().device ? module : nullptr;
}

// Where each argument lies in the buffer that `extra` names. Nothing if that is no such list.
std::optional<std::vector<void*>> unpack(void* const* extra, const KernelMetadata& metadata) {
  std::byte* buffer = nullptr;
  const size_t* size = nullptr;
  for (; extra[0] != HIP_LAUNCH_PARAM_END; extra += 2) {
    if (extra[0] == HIP_LAUNCH_PARAM_BUFFER_POINTER) {
      buffer = static_cast<std::byte*>(extra[1]);
    } else if (extra[0] == HIP_LAUNCH_PARAM_BUFFER_SIZE) {
      size = static_cast<const size_t*>(extra[1]);
    } else {
      return std::nullopt;
    }
  }
  std::vector<void*> values;
  for (const Argument& argument : metadata.arguments) {
    if (argument.is_hidden()) continue;
    if (!buffer || !size || argument.offset + argument.size > *size) return std::nullopt;
    values.push_back(buffer + argument.offset);
  }
  return values;
}

template <class Body>
hipError_t function_call(hipFunction_t handle, const Body& body) {
  return hip_call([&](Runtime& state) {
    const LoadedFunction* const function = state.registry.loaded_functions.find(handle);
    const bool usable = function != nullptr && function->module->device == this_thread().device;
    return usable ? body(state, *function) : hipErrorInvalidHandle;
  });
}

hipError_t launch_function(hipFunction_t f, const Configuration& configuration, void** kernelParams,
                           void** extra) {
  return function_call(f, [&](Runtime& state, const LoadedFunction& function) {
    const KernelMetadata& metadata = function.kernel.metadata;
    std::optional<std::vector<void*>> unpacked;
    if (extra != nullptr) {
      unpacked = unpack(extra, metadata);
      if (!unpacked || kernelParams != nullptr) return hipErrorInvalidValue;
    } else if (!kernelParams && !std::ranges::all_of(metadata.arguments, &Argument::is_hidden)) {
      return hipErrorInvalidValue;
    }
    return launch_kernel(state, function.kernel, function.module->program, configuration,
                         unpacked ? unpacked->data() : kernelParams);
  });
}

}  // namespace

hipError_t hipModuleLoadData(hipModule_t* module, const void* image) {
  return hip_call([&](Runtime& state) {
    if (module == nullptr || image == nullptr) return hipErrorInvalidValue;
    // A program may try several images, so a bad one is an error and not the end. One that is only
    // beyond hipsim throws a Limit, since an error code would blame the image.
    try {
      auto loaded = std::make_unique<LoadedModule>(
          copy_code_object(static_cast<const char*>(image), state.settings().target),
          state.hardware.memory, this_thread().device);
      return answer(module, state.registry.loaded.add(std::move(loaded)));
    } catch (const OtherTarget& refusal) {
      warn(join("cannot load a module: ", refusal.what()));
      return hipErrorNoBinaryForGpu;
    } catch (const Refusal& refusal) {
      warn(join("cannot load a module: ", refusal.what()));
      return hipErrorInvalidImage;
    }
  });
}

hipError_t hipModuleUnload(hipModule_t module) {
  return hip_call([&](Runtime& state) {
    // Its kernels must not outlive the code that they run.
    state.queue.finish_all();
    const LoadedModule* const loaded = state.registry.loaded.find(module);
    if (loaded == nullptr) return hipErrorInvalidHandle;
    for (const auto& [name, handle] : loaded->functions) {
      state.registry.loaded_functions.remove(handle);
    }
    state.hardware.memory.release(*state.hardware.memory.find(loaded->program.base()));
    state.registry.loaded.remove(module);
    return hipSuccess;
  });
}

hipError_t hipModuleGetFunction(hipFunction_t* function, hipModule_t module, const char* kname) {
  return hip_call([&](Runtime& state) {
    if (function == nullptr || kname == nullptr) return hipErrorInvalidValue;
    LoadedModule* const loaded = usable_module(state, module);
    if (loaded == nullptr) return hipErrorInvalidHandle;
    if (!loaded->object.find_symbol(std::string(kname) + ".kd")) return hipErrorNotFound;
    auto& [name, handle] = *loaded->functions.try_emplace(kname).first;
    if (handle == nullptr) {
      handle = state.registry.loaded_functions.add(
          std::make_unique<LoadedFunction>(LoadedFunction{loaded, loaded->object.kernel(name)}));
    }
    return answer(function, handle);
  });
}

hipError_t hipModuleGetGlobal(hipDeviceptr_t* dptr, size_t* bytes, hipModule_t hmod,
                              const char* name) {
  return hip_call([&](Runtime& state) {
    if (name == nullptr || (dptr == nullptr && bytes == nullptr)) return hipErrorInvalidValue;
    const LoadedModule* const loaded = usable_module(state, hmod);
    if (loaded == nullptr) return hipErrorInvalidHandle;
    const std::optional<Elf64_Sym> symbol = loaded->object.find_symbol(name);
    if (!symbol || ELF64_ST_TYPE(symbol->st_info) != STT_OBJECT) return hipErrorNotFound;
    if (dptr != nullptr) *dptr = reinterpret_cast<void*>(loaded->program.base() + symbol->st_value);
    if (bytes != nullptr) *bytes = symbol->st_size;
    return hipSuccess;
  });
}

hipError_t hipModuleLaunchKernel(hipFunction_t f, unsigned gridDimX, unsigned gridDimY,
                                 unsigned gridDimZ, unsigned blockDimX, unsigned blockDimY,
                                 unsigned blockDimZ, unsigned sharedMemBytes, hipStream_t stream,
                                 void** kernelParams, void** extra) {
  return launch_function(
      f,
      {{gridDimX, gridDimY, gridDimZ}, {blockDimX, blockDimY, blockDimZ}, sharedMemBytes, stream},
      kernelParams, extra);
}

#if HIP_VERSION_MAJOR >= 6
hipError_t hipModuleLaunchCooperativeKernel(hipFunction_t f, unsigned gridDimX, unsigned gridDimY,
                                            unsigned gridDimZ, unsigned blockDimX,
                                            unsigned blockDimY, unsigned blockDimZ,
                                            unsigned sharedMemBytes, hipStream_t stream,
                                            void** kernelParams) {
  return launch_function(f,
                         {{gridDimX, gridDimY, gridDimZ},
                          {blockDimX, blockDimY, blockDimZ},
                          sharedMemBytes,
                          stream,
                          true},
                         kernelParams, nullptr);
}
#endif

hipError_t hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(int* numBlocks, hipFunction_t f,
                                                              int blockSize,
                                                              size_t dynSharedMemPerBlk) {
  return function_call(f, [&](Runtime& state, const LoadedFunction& function) {
    return report_active_blocks(state, function.kernel, blockSize, dynSharedMemPerBlk, numBlocks);
  });
}

hipError_t hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int* numBlocks, hipFunction_t f, int blockSize, size_t dynSharedMemPerBlk, unsigned /*flags*/) {
  return hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(numBlocks, f, blockSize,
                                                            dynSharedMemPerBlk);
}

hipError_t hipModuleOccupancyMaxPotentialBlockSize(int* gridSize, int* blockSize, hipFunction_t f,
                                                   size_t dynSharedMemPerBlk, int blockSizeLimit) {
  return function_call(f, [&](Runtime& state, const LoadedFunction& function) {
    return suggest_block_size(state, function.kernel, blockSizeLimit, dynSharedMemPerBlk, gridSize,
                              blockSize);
  });
}

hipError_t hipModuleOccupancyMaxPotentialBlockSizeWithFlags(int* gridSize, int* blockSize,
                                                            hipFunction_t f,
                                                            size_t dynSharedMemPerBlk,
                                                            int blockSizeLimit,
                                                            unsigned /*flags*/) {
  return hipModuleOccupancyMaxPotentialBlockSize(gridSize, blockSize, f, dynSharedMemPerBlk,
                                                 blockSizeLimit);
}

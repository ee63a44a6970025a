// The runtime calls that differ between HIP and CUDA. Host code is written in HIP on both.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#ifdef CTS_PLATFORM_NVIDIA
#include <cuda_runtime_api.h>

using hipDeviceAttribute_t = cudaDeviceAttr;
using hipDeviceProp_t = cudaDeviceProp;
using hipError_t = cudaError_t;
using hipEvent_t = cudaEvent_t;
using hipStream_t = cudaStream_t;
#define hipDevP2PAttrNativeAtomicSupported cudaDevP2PAttrNativeAtomicSupported
#define hipDeviceAttributeConcurrentManagedAccess cudaDevAttrConcurrentManagedAccess
#define hipDeviceAttributeHostNativeAtomicSupported cudaDevAttrHostNativeAtomicSupported
#define hipDeviceAttributeManagedMemory cudaDevAttrManagedMemory
#define hipDeviceCanAccessPeer cudaDeviceCanAccessPeer
#define hipDeviceEnablePeerAccess cudaDeviceEnablePeerAccess
#define hipDeviceGetAttribute cudaDeviceGetAttribute
#define hipDeviceGetP2PAttribute cudaDeviceGetP2PAttribute
#define hipDeviceSynchronize cudaDeviceSynchronize
#define hipDeviceGetPCIBusId cudaDeviceGetPCIBusId
#define hipDriverGetVersion cudaDriverGetVersion
#define hipErrorPeerAccessAlreadyEnabled cudaErrorPeerAccessAlreadyEnabled
#define hipEventCreate cudaEventCreate
#define hipEventDestroy cudaEventDestroy
#define hipEventElapsedTime cudaEventElapsedTime
#define hipEventRecord cudaEventRecord
#define hipEventSynchronize cudaEventSynchronize
#define hipFree cudaFree
#define hipGetDevice cudaGetDevice
#define hipGetDeviceCount cudaGetDeviceCount
#define hipGetDeviceProperties cudaGetDeviceProperties
#define hipGetErrorName cudaGetErrorName
#define hipGetLastError cudaGetLastError
#define hipGetSymbolAddress cudaGetSymbolAddress
#define hipHostFree cudaFreeHost
#define hipHostGetDevicePointer cudaHostGetDevicePointer
#define hipHostMalloc cudaHostAlloc
#define hipHostMallocCoherent 0U  // CUDA has no other kind
#define hipHostMallocMapped cudaHostAllocMapped
#define hipHostMallocNonCoherent 0U
#define hipHostMallocPortable cudaHostAllocPortable
#define hipHostRegister cudaHostRegister
#define hipHostRegisterMapped cudaHostRegisterMapped
#define hipHostUnregister cudaHostUnregister
#define hipMalloc cudaMalloc
#define hipMallocManaged cudaMallocManaged
#define hipMemAttachGlobal cudaMemAttachGlobal
#define hipMemcpy cudaMemcpy
#define hipMemcpyAsync cudaMemcpyAsync
#define hipMemcpyDeviceToHost cudaMemcpyDeviceToHost
#define hipMemcpyHostToDevice cudaMemcpyHostToDevice
#define hipMemset cudaMemset
#define hipMemsetAsync cudaMemsetAsync
#define hipModuleGetFunction cudaLibraryGetKernel
#define hipModuleGetGlobal cudaLibraryGetGlobal
#define hipModuleLoadData(module, image) \
  cudaLibraryLoadData(module, image, nullptr, nullptr, 0, nullptr, nullptr, 0)
#define hipModuleUnload cudaLibraryUnload
#define hipRuntimeGetVersion cudaRuntimeGetVersion
#define hipSetDevice cudaSetDevice
#define hipStreamCreateWithFlags cudaStreamCreateWithFlags
#define hipStreamNonBlocking cudaStreamNonBlocking
#define hipStreamSynchronize cudaStreamSynchronize
#define hipSuccess cudaSuccess

#else
#include <hip/hip_runtime_api.h>
#undef __noinline__  // HIP defines it as nothing, which breaks newer libstdc++ headers
#endif

namespace cts::platform {

struct LaunchConfig {
  unsigned blocks;
  unsigned block_size;
  unsigned cluster_size;
  std::size_t shared_bytes;
  unsigned block_height = 1;    // divides block_size
  bool is_cooperative = false;  // only on AMD GPUs

  dim3 block() const { return {block_size / block_height, block_height}; }
};

#ifdef CTS_PLATFORM_NVIDIA

inline constexpr const char* vendor = "NVIDIA";

using Module = cudaLibrary_t;
using Function = cudaKernel_t;  // which launch() takes like any other kernel

inline std::string target_of(const hipDeviceProp_t& properties) {
  return "sm_" + std::to_string(properties.major * 10 + properties.minor);
}

// As nvidia-smi prints it.
inline std::string uuid_of(int /*index*/, const hipDeviceProp_t& properties) {
  std::string text = "GPU";
  for (int i = 0; i < 16; ++i) {
    if (i == 0 || i == 4 || i == 6 || i == 8 || i == 10) text += '-';
    for (const int shift : {4, 0})
      text += "0123456789abcdef"[(properties.uuid.bytes[i] >> shift) & 15];
  }
  return text;
}

// How many blocks the suite puts in a cluster; zero where there are no clusters.
inline unsigned cluster_size(const hipDeviceProp_t& properties) {
  return properties.clusterLaunch != 0 ? 2 : 0;
}

// All of CUDA's device memory is what AMD calls fine-grained.
inline hipError_t malloc_fine_grained(void** pointer, std::size_t bytes) {
  return cudaMalloc(pointer, bytes);
}

// CUDA has no such distinction.
inline std::optional<bool> is_coarse_grained(const void* /*pointer*/, std::size_t /*bytes*/) {
  return std::nullopt;
}

inline hipError_t prefetch(const void* pointer, std::size_t bytes, int device) {
#if CUDART_VERSION >= 13000
  return cudaMemPrefetchAsync(pointer, bytes, {cudaMemLocationTypeDevice, device}, 0, nullptr);
#else
  return cudaMemPrefetchAsync(pointer, bytes, device, nullptr);
#endif
}

// CUDA reports native atomics between peers only where every operation is one.
inline bool peers_share_fabric(int device, int peer) {
  int native = 0;
  cudaDeviceGetP2PAttribute(&native, cudaDevP2PAttrNativeAtomicSupported, device, peer);
  return native != 0;
}

inline hipError_t launch(const void* kernel, LaunchConfig grid, void** arguments,
                         hipStream_t stream) {
  cudaLaunchAttribute cluster{};
  cluster.id = cudaLaunchAttributeClusterDimension;
  cluster.val.clusterDim = {grid.cluster_size, 1, 1};
  const cudaLaunchConfig_t config{dim3(grid.blocks), grid.block(),
                                  grid.shared_bytes, stream,
                                  &cluster,          grid.cluster_size > 1 ? 1U : 0U};
  return cudaLaunchKernelExC(&config, kernel, arguments);
}

#else

inline constexpr const char* vendor = "AMD";

using Module = hipModule_t;
using Function = hipFunction_t;

inline std::string target_of(const hipDeviceProp_t& properties) { return properties.gcnArchName; }

// As rocminfo prints it: HIP's bytes are already hexadecimal digits. Empty if the GPU has none.
inline std::string uuid_of(int index, const hipDeviceProp_t& /*properties*/) {
  hipUUID uuid{};
  if (hipDeviceGetUuid(&uuid, index) != hipSuccess) return {};
  const std::string digits(uuid.bytes, sizeof uuid.bytes);
  return digits.find_first_not_of("0123456789abcdef") == digits.npos ? "GPU-" + digits : "";
}

#ifdef CTS_HIP_LAUNCHES_CLUSTERS
inline unsigned cluster_size(const hipDeviceProp_t& properties) {
  return properties.clusterLaunch != 0 ? 2 : 0;
}

inline hipLaunchAttribute cluster_of(LaunchConfig grid) {
  hipLaunchAttribute cluster{};
  cluster.id = hipLaunchAttributeClusterDimension;
  cluster.val.clusterDim = {grid.cluster_size, 1, 1};
  return cluster;
}
#else
inline unsigned cluster_size(const hipDeviceProp_t& /*properties*/) { return 0; }
#endif

inline hipError_t malloc_fine_grained(void** pointer, std::size_t bytes) {
  return hipExtMallocWithFlags(pointer, bytes, hipDeviceMallocFinegrained);
}

// Nothing if the runtime does not know. It asks ROCr, and does not go by the allocation's flags.
inline std::optional<bool> is_coarse_grained(const void* pointer, std::size_t bytes) {
  std::uint32_t mode = hipMemRangeCoherencyModeIndeterminate;
  const hipError_t error = hipMemRangeGetAttribute(
      &mode, sizeof mode, hipMemRangeAttributeCoherencyMode, pointer, bytes);
  if (error != hipSuccess || mode == hipMemRangeCoherencyModeIndeterminate) return std::nullopt;
  return mode == hipMemRangeCoherencyModeCoarseGrain;
}

inline hipError_t prefetch(const void* pointer, std::size_t bytes, int device) {
  return hipMemPrefetchAsync(pointer, bytes, device, nullptr);
}

inline bool peers_share_fabric(int device, int peer) {
  constexpr std::uint32_t xgmi = 4;  // HSA_AMD_LINK_INFO_TYPE_XGMI
  std::uint32_t link = 0;
  std::uint32_t hops = 0;
  return hipExtGetLinkTypeAndHopCount(device, peer, &link, &hops) == hipSuccess && link == xgmi;
}

inline hipError_t launch(const void* kernel, LaunchConfig grid, void** arguments,
                         hipStream_t stream) {
#ifdef CTS_HIP_LAUNCHES_CLUSTERS
  if (grid.cluster_size > 1) {
    hipLaunchAttribute cluster = cluster_of(grid);
    const hipLaunchConfig_t config{
        dim3(grid.blocks), grid.block(), grid.shared_bytes, stream, &cluster, 1};
    return hipLaunchKernelExC(&config, kernel, arguments);
  }
#endif
  if (grid.is_cooperative) {
    return hipLaunchCooperativeKernel(kernel, dim3(grid.blocks), grid.block(), arguments,
                                      grid.shared_bytes, stream);
  }
  return hipLaunchKernel(kernel, dim3(grid.blocks), grid.block(), arguments, grid.shared_bytes,
                         stream);
}

inline hipError_t launch(Function kernel, LaunchConfig grid, void** arguments, hipStream_t stream) {
  const dim3 block = grid.block();
#ifdef CTS_HIP_LAUNCHES_CLUSTERS
  if (grid.cluster_size > 1) {
    hipLaunchAttribute cluster = cluster_of(grid);
    const auto shared_bytes = static_cast<unsigned>(grid.shared_bytes);
    const HIP_LAUNCH_CONFIG config{grid.blocks,  1,      1,        block.x, block.y, 1,
                                   shared_bytes, stream, &cluster, 1};
    return hipDrvLaunchKernelEx(&config, kernel, arguments, nullptr);
  }
#endif
#if HIP_VERSION_MAJOR >= 6
  if (grid.is_cooperative) {
    return hipModuleLaunchCooperativeKernel(kernel, grid.blocks, 1, 1, block.x, block.y, 1,
                                            grid.shared_bytes, stream, arguments);
  }
#endif
  return hipModuleLaunchKernel(kernel, grid.blocks, 1, 1, block.x, block.y, 1, grid.shared_bytes,
                               stream, arguments, nullptr);
}

#endif

}  // namespace cts::platform

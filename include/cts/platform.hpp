// Everything that differs between HIP on AMD GPUs and clang's CUDA on NVIDIA ones. The rest of the
// suite is written in HIP.
#pragma once

#if defined(__HIP__) || defined(__CUDA__)  // What the kernels need.

#ifndef CTS_PLATFORM_NVIDIA
#include <hip/hip_runtime.h>
#endif

// The 16-bit float headers are slow to compile, so a kernel file has to ask for them.
#ifdef CTS_WITH_HALF_TYPES
#ifdef CTS_PLATFORM_NVIDIA
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#else
#include <hip/hip_fp16.h>
#if __has_include(<hip/hip_bf16.h>)
#include <hip/hip_bf16.h>
#endif
#endif
#endif

// Declared in any case: a probe for an overload needs only the name.
// NOLINTBEGIN(bugprone-reserved-identifier)
struct __half;
struct __half2;
struct __hip_bfloat16;
struct __hip_bfloat162;
struct __nv_bfloat16;
struct __nv_bfloat162;
// NOLINTEND(bugprone-reserved-identifier)

namespace cts::platform {

#ifdef CTS_PLATFORM_NVIDIA

// clang takes the HIP builtins in CUDA too, but does not name their scopes there.
#define __HIP_MEMORY_SCOPE_SINGLETHREAD 1
#define __HIP_MEMORY_SCOPE_WAVEFRONT 2
#define __HIP_MEMORY_SCOPE_WORKGROUP 3
#define __HIP_MEMORY_SCOPE_AGENT 4
#define __HIP_MEMORY_SCOPE_SYSTEM 5
#ifdef __MEMORY_SCOPE_CLUSTR
#define __HIP_MEMORY_SCOPE_CLUSTER 6
#endif

inline constexpr bool is_cuda = true;
inline constexpr int hip_version[] = {0, 0};
using Bfloat16 = __nv_bfloat16;
using Bfloat162 = __nv_bfloat162;

__device__ inline unsigned from_first_active_lane(unsigned value) {
  // No shuffle: a warp's active lanes can be in different rounds, and clang would gain nothing.
  return value;
}

#else

inline constexpr bool is_cuda = false;
inline constexpr int hip_version[] = {HIP_VERSION_MAJOR, HIP_VERSION_MINOR};
using Bfloat16 = __hip_bfloat16;
using Bfloat162 = __hip_bfloat162;

__device__ inline unsigned from_first_active_lane(unsigned value) {
  return __builtin_amdgcn_readfirstlane(static_cast<int>(value));
}

#endif

}  // namespace cts::platform

#else  // What the host needs.

#include <cstddef>
#include <cstdint>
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
#define hipDriverGetVersion cudaDriverGetVersion
#define hipErrorPeerAccessAlreadyEnabled cudaErrorPeerAccessAlreadyEnabled
#define hipEventCreate cudaEventCreate
#define hipEventDestroy cudaEventDestroy
#define hipEventElapsedTime cudaEventElapsedTime
#define hipEventRecord cudaEventRecord
#define hipEventSynchronize cudaEventSynchronize
#define hipFree cudaFree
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
#define hipMemcpyDeviceToHost cudaMemcpyDeviceToHost
#define hipMemcpyHostToDevice cudaMemcpyHostToDevice
#define hipMemset cudaMemset
#define hipRuntimeGetVersion cudaRuntimeGetVersion
#define hipSetDevice cudaSetDevice
#define hipStreamCreateWithFlags cudaStreamCreateWithFlags
#define hipStreamNonBlocking cudaStreamNonBlocking
#define hipSuccess cudaSuccess

#else
#include <hip/hip_runtime_api.h>
#undef __noinline__  // HIP defines it as nothing, which breaks newer libstdc++ headers
#endif

namespace cts::platform {

struct LaunchShape {
  unsigned blocks;
  unsigned block_size;
  unsigned cluster_size;
  std::size_t shared_bytes;
  unsigned block_height = 1;  // divides block_size

  dim3 block() const { return {block_size / block_height, block_height}; }
};

#ifdef CTS_PLATFORM_NVIDIA

inline constexpr const char* vendor = "NVIDIA";

inline std::string target_of(const hipDeviceProp_t& properties) {
  return "sm_" + std::to_string(properties.major * 10 + properties.minor);
}

// How many blocks the suite puts in a cluster; zero where there are no clusters.
inline unsigned cluster_size(const hipDeviceProp_t& properties) {
  return properties.clusterLaunch != 0 ? 2 : 0;
}

// All of CUDA's device memory is what AMD calls fine-grained.
inline hipError_t malloc_fine_grained(void** pointer, std::size_t bytes) {
  return cudaMalloc(pointer, bytes);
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

inline hipError_t launch(const void* kernel, LaunchShape shape, void** arguments,
                         hipStream_t stream) {
  cudaLaunchAttribute cluster{};
  cluster.id = cudaLaunchAttributeClusterDimension;
  cluster.val.clusterDim = {shape.cluster_size, 1, 1};
  const cudaLaunchConfig_t config{dim3(shape.blocks), shape.block(),
                                  shape.shared_bytes, stream,
                                  &cluster,           shape.cluster_size > 1 ? 1U : 0U};
  return cudaLaunchKernelExC(&config, kernel, arguments);
}

#else

inline constexpr const char* vendor = "AMD";

inline std::string target_of(const hipDeviceProp_t& properties) { return properties.gcnArchName; }

// The supported HIP releases cannot launch clusters, so each block is a cluster of its own.
inline unsigned cluster_size(const hipDeviceProp_t& properties) {
  return target_of(properties).starts_with("gfx125") ? 1 : 0;
}

inline hipError_t malloc_fine_grained(void** pointer, std::size_t bytes) {
  return hipExtMallocWithFlags(pointer, bytes, hipDeviceMallocFinegrained);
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

inline hipError_t launch(const void* kernel, LaunchShape shape, void** arguments,
                         hipStream_t stream) {
  return hipLaunchKernel(kernel, dim3(shape.blocks), shape.block(), arguments, shape.shared_bytes,
                         stream);
}

#endif

}  // namespace cts::platform

#endif

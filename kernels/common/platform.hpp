// What differs in device code between HIP on AMD GPUs and clang's CUDA on NVIDIA ones.
#pragma once

#ifdef CTS_WITHOUT_HEADERS
#include "common/without_headers.hpp"
#elif !defined(CTS_PLATFORM_NVIDIA)
#include <hip/hip_runtime.h>
#endif

#include "common/hip_scopes.hpp"

// The 16-bit float headers are slow to compile, so a kernel file has to ask for them.
#if defined(CTS_WITH_HALF_TYPES) && !defined(CTS_WITHOUT_HALF_HEADERS)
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

inline constexpr bool is_cuda = true;
using Bfloat16 = __nv_bfloat16;
using Bfloat162 = __nv_bfloat162;

__device__ inline unsigned from_first_active_lane(unsigned value) {
  // No shuffle: a warp's active lanes can be in different rounds, and clang would gain nothing.
  return value;
}

#else

inline constexpr bool is_cuda = false;
using Bfloat16 = __hip_bfloat16;
using Bfloat162 = __hip_bfloat162;

__device__ inline unsigned from_first_active_lane(unsigned value) {
  return __builtin_amdgcn_readfirstlane(static_cast<int>(value));
}

#endif

}  // namespace cts::platform

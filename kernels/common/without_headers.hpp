// The little that the kernels of builtins need of HIP's headers, so that a clang which has no ROCm,
// or cannot compile this one's, can build them.
#pragma once

// NOLINTBEGIN(bugprone-reserved-identifier)
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __forceinline__ inline __attribute__((always_inline))

#ifdef __NVPTX__
#include <__clang_cuda_builtin_vars.h>
#define __launch_bounds__(threads) __attribute__((launch_bounds(threads)))
#else
#define __launch_bounds__(threads) __attribute__((amdgpu_flat_work_group_size(1, threads)))

// clang's wrapper of <new> calls these once __device__ is defined.
extern "C" __device__ void* malloc(__SIZE_TYPE__ bytes);
extern "C" __device__ void free(void* pointer);

namespace cts {

struct Index {
  unsigned x;
  unsigned y;
};

#define threadIdx (cts::Index{__builtin_amdgcn_workitem_id_x(), __builtin_amdgcn_workitem_id_y()})
#define blockIdx (cts::Index{__builtin_amdgcn_workgroup_id_x(), __builtin_amdgcn_workgroup_id_y()})
#define blockDim \
  (cts::Index{__builtin_amdgcn_workgroup_size_x(), __builtin_amdgcn_workgroup_size_y()})
#define gridDim (cts::Index{__builtin_amdgcn_grid_size_x() / blockDim.x, 1})

}  // namespace cts

__device__ inline void __syncthreads() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}
#endif

// Only named. A kernel that calls one is compiled with the headers.
__device__ void __threadfence_block();
__device__ void __threadfence();
__device__ void __threadfence_system();
// NOLINTEND(bugprone-reserved-identifier)

#include "order_kernels.hpp"

namespace {

template <int acquire, int release, int scope>
__device__ __forceinline__ void add_one(u32* lock, u32* count) {
  if (threadIdx.x != 0) return;
  while (__hip_atomic_exchange(lock, 1U, acquire, scope) != 0) {
  }
  // Before clang 19, one acquire invalidates the caches of gfx10 and gfx11 in the wrong order.
  if (__clang_major__ < 19 && acquire != __ATOMIC_RELAXED && scope == __HIP_MEMORY_SCOPE_AGENT) {
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "agent");
  }
  // By a vector load, which a compiler need not use for an address that all lanes share.
  u32 zero = 0;
  asm volatile("" : "+v"(zero)::"memory");
  const u32 seen = count[zero];
  count[zero] = seen + 1;
  asm volatile("" ::: "memory");
  __hip_atomic_store(lock, 0U, release, scope);
}

__device__ __forceinline__ void await_plainly(const u32* word) {
  u32 zero = 0;
  do {
    asm volatile("" : "+v"(zero)::"memory");
  } while (word[zero] == 0);
}

}  // namespace

KERNEL void count_under_lock(u32* lock, u32* count) {
  add_one<__ATOMIC_ACQUIRE, __ATOMIC_RELEASE, __HIP_MEMORY_SCOPE_AGENT>(lock, count);
}

KERNEL void count_under_relaxed_lock(u32* lock, u32* count) {
  add_one<__ATOMIC_RELAXED, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT>(lock, count);
}

KERNEL void count_under_workgroup_lock(u32* lock, u32* count) {
  add_one<__ATOMIC_ACQUIRE, __ATOMIC_RELEASE, __HIP_MEMORY_SCOPE_WORKGROUP>(lock, count);
}

KERNEL void count_without_lock(u32* count) {
  if (threadIdx.x == 0) *count += 1;
}

KERNEL void spin_without_atomics(u32* words) {
  if (blockIdx.x == 1) words[0] = 1;
  await_plainly(blockIdx.x == 0 ? words : words + 64);
  if (blockIdx.x == 0) words[64] = 1;
}

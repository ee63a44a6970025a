// Right and wrong hand-offs, and those that show the ordering bugs which clang has had.
#include "order_kernels.hpp"

namespace {

constexpr int relaxed = __ATOMIC_RELAXED;
constexpr int acquire = __ATOMIC_ACQUIRE;
constexpr int release = __ATOMIC_RELEASE;
constexpr int workgroup = __HIP_MEMORY_SCOPE_WORKGROUP;
constexpr int agent = __HIP_MEMORY_SCOPE_AGENT;
constexpr u32 half = hand_off_threads / 2;

// An even block sends to the next, and a block's first half to its second.
__device__ bool in_sending_block() { return blockIdx.x % 2 == 0; }
__device__ u32 index_in_pair() { return blockIdx.x / 2 * 2 * hand_off_threads + threadIdx.x; }

// The compiler may not move accesses across these, even where the machine may.
template <int order, int scope>
__device__ void post(u32* flag) {
  asm volatile("" ::: "memory");
  __hip_atomic_store(flag, 1U, order, scope);
}

template <int order, int scope>
__device__ void await(u32* flag) {
  while (__hip_atomic_load(flag, order, scope) == 0) {
  }
  asm volatile("" ::: "memory");
}

__device__ void expect_one(u32 payload, u32* stale) {
  if (payload != 1) __hip_atomic_fetch_add(stale, 1U, relaxed, agent);
}

// With `waits_first`, nothing is outstanding when the release begins.
template <int store_order, int load_order, int scope, bool waits_first = false>
KERNEL void between_blocks(u32* payloads, u32* flags, u32* stale) {
  const u32 index = index_in_pair();
  if (in_sending_block()) {
    payloads[index] = 1;
    if (waits_first && __hip_atomic_load(flags + index, relaxed, agent) != 0) return;
    post<store_order, scope>(flags + index);
  } else {
    await<load_order, scope>(flags + index);
    expect_one(payloads[index], stale);
  }
}

// The readers have all had the payloads in their caches before these are written.
KERNEL void after_reading(u32* payloads, u32* flags, u32* stale) {
  const u32 index = index_in_pair();
  u32* const has_read = flags + index + hand_off_threads;
  if (in_sending_block()) {
    await<acquire, agent>(has_read);
    payloads[index] = 1;
    post<release, agent>(flags + index);
  } else {
    expect_one(payloads[index] + 1, stale);
    post<release, agent>(has_read);
    await<relaxed, agent>(flags + index);
    __builtin_amdgcn_fence(acquire, "agent");
    expect_one(payloads[index], stale);
  }
}

// One wave's payload is released to the next block by another wave.
template <bool by_barrier>
KERNEL void through_second_wave(u32* payloads, u32* flags, u32* stale) {
  const u32 index = index_in_pair();
  if (!in_sending_block()) {
    if (threadIdx.x >= half) return;
    await<acquire, agent>(flags + index + half);
    return expect_one(__hip_atomic_load(payloads + index, relaxed, agent), stale);
  }
  if (threadIdx.x < half) {
    __hip_atomic_store(payloads + index, 1U, relaxed, agent);
    if (!by_barrier) post<release, workgroup>(flags + index);
  }
  if (by_barrier) __syncthreads();
  if (threadIdx.x < half) return;
  if (!by_barrier) await<acquire, workgroup>(flags + index - half);
  post<release, agent>(flags + index);
}

// The payload is in shared memory, and the flag in global memory.
template <bool by_local_fence>
KERNEL void shared_payload(u32*, u32* flags, u32* stale) {
  __shared__ u32 payloads[half];
  u32* const flag = &flags[blockIdx.x * hand_off_threads + threadIdx.x % half];
  if (threadIdx.x >= half) {
    await<relaxed, workgroup>(flag);
    __builtin_amdgcn_fence(acquire, "workgroup");
    return expect_one(payloads[threadIdx.x - half], stale);
  }
  payloads[threadIdx.x] = 1;
#if __clang_major__ >= 19
  if (by_local_fence) __builtin_amdgcn_fence(release, "workgroup", "local");
#else
  if (by_local_fence) __builtin_amdgcn_fence(release, "workgroup");
#endif
  post<by_local_fence ? relaxed : release, workgroup>(flag);
}

// As far as the compiler can see, nothing but the acquire comes between the kernel's start and the
// load of the payload. All lanes load the same word, or each its own.
__device__ u32 arrived;
__device__ u32 result[1];

template <bool uniform>
KERNEL void last_block(u32*, u32*, u32* stale) {
  if (threadIdx.x != 0) return;
  if (blockIdx.x == 0) {
    result[0] = 1;
    __hip_atomic_fetch_add(&arrived, 1U, release, agent);
  } else if (__hip_atomic_fetch_add(&arrived, 1U, __ATOMIC_ACQ_REL, agent) == hand_off_blocks - 1) {
    u32 index = 0;
    if (!uniform) asm("" : "+v"(index));
    expect_one(result[index], stale);
  }
}

KERNEL void reset_last_block() { arrived = result[0] = 0; }

}  // namespace

std::vector<HandOff> HAND_OFFS(const std::string& architecture) {
  constexpr int clang = __clang_major__;
  const bool is_gfx9 = architecture.starts_with("gfx9");
  const bool is_gfx12 = architecture.starts_with("gfx12");
  const bool has_xcds = is_gfx9 && architecture != "gfx90a";
  const bool inner_cache_first = clang < 19 && !is_gfx9 && !is_gfx12;
  const bool release_does_not_wait = IN_OTHER_MODE && !is_gfx9 && clang < 22;
  const auto unless = [](bool other_bug, bool is_wrong) {
    return other_bug ? std::nullopt : std::optional(is_wrong);
  };
  std::vector<HandOff> all{
      {"no release", between_blocks<relaxed, acquire, agent>, true},
      {"no acquire", between_blocks<release, relaxed, agent>, true},
      {"system scope", between_blocks<release, acquire, __HIP_MEMORY_SCOPE_SYSTEM>,
       unless(inner_cache_first || (is_gfx9 && clang < 23), false)},
      {"the nearer cache is invalidated first", after_reading, inner_cache_first},
      {"a release does not wait for its write-back", between_blocks<release, acquire, agent, true>,
       unless(inner_cache_first, has_xcds && clang < 23)},
      {"a workgroup's release does not wait", through_second_wave<false>, release_does_not_wait},
      {"a barrier and then a release", through_second_wave<true>,
       unless(release_does_not_wait, false)},
      {"a scalar load after an acquire", last_block<true>, clang < 25, reset_last_block},
      {"a vector load after an acquire", last_block<false>, unless(inner_cache_first, false),
       reset_last_block},
  };
  // With -mtgsplit there is no shared memory, and on gfx90a a workgroup has the agent's fences.
  if (IN_OTHER_MODE && is_gfx9) return all;
  all.push_back({"workgroup scope", between_blocks<release, acquire, workgroup>, true});
  all.push_back({"shared memory is not ordered against global", shared_payload<false>, clang < 20});
  all.push_back(
      {"a local fence does not wait", shared_payload<true>, is_gfx12 && clang >= 19 && clang < 22});
  return all;
}

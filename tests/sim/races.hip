#include "races.hpp"

namespace {

constexpr int relaxed = __ATOMIC_RELAXED;
constexpr int acquire = __ATOMIC_ACQUIRE;
constexpr int release = __ATOMIC_RELEASE;
constexpr int workgroup = __HIP_MEMORY_SCOPE_WORKGROUP;
constexpr int agent = __HIP_MEMORY_SCOPE_AGENT;
constexpr u32 half = race_threads / 2;

using Quad = u32 __attribute__((ext_vector_type(4), aligned(4)));
using Sixteen = u32 __attribute__((ext_vector_type(16)));

// Hides a value from the compiler, which may not move accesses across this either.
template <class T>
__device__ __forceinline__ T opaque(T value) {
  asm volatile("" : "+v"(value)::"memory");
  return value;
}

template <bool is_right>
__device__ __forceinline__ void meet() {
  opaque(0);
  if (is_right) __syncthreads();
}

template <int order, int scope>
__device__ __forceinline__ void await(u32* flag) {
  while (__hip_atomic_load(flag, order, scope) == 0) {
  }
  opaque(0);
}

// Block 0 writes, and the other blocks then read. The wrong twin does not acquire.
template <bool is_right, class Write, class Read>
__device__ __forceinline__ void hand_off(u32* flag, Write write, Read read) {
  if (threadIdx.x != 0) return;
  if (blockIdx.x == 0) {
    write();
    __hip_atomic_store(flag, 1U, release, agent);
  } else {
    await<relaxed, agent>(flag);
    // Twice, since some compilers invalidate the caches in the wrong order.
    for (int i = 0; is_right && i < 2; ++i) {
      __builtin_amdgcn_fence(acquire, "agent");
      opaque(0);
    }
    read();
  }
}

// Its low half stays zero.
template <bool is_right>
KERNEL void of_double(u32* words) {
  double* const value = reinterpret_cast<double*>(words + 64) + opaque(0);
  const auto write = [&] { *value = 1; };         // double
  const auto read = [&] { opaque(*value + 1); };  // double
  hand_off<is_right>(words, write, read);
}

// The load begins in the line before the store's.
template <bool is_right>
KERNEL void of_last_byte(u32* words) {
  u32* const first = words + 62 + opaque(0);
  const auto write = [&] { reinterpret_cast<u8*>(first)[15] = 1; };    // last byte
  const auto read = [&] { opaque(*reinterpret_cast<Quad*>(first)); };  // last byte
  hand_off<is_right>(words, write, read);
}

// The store begins in the line before the load's.
template <bool is_right>
KERNEL void of_wide_store(u32* words) {
  u32* const first = words + 62 + opaque(0);
  const auto write = [&] {
    // This one leaves stale copies of the second line.
    first[8] = 1;
    __threadfence();
    *reinterpret_cast<Quad*>(first) = Quad{1, 2, 3, 4};  // wide store
  };
  const auto read = [&] { opaque(reinterpret_cast<u16*>(first)[6]); };  // wide store
  hand_off<is_right>(words, write, read);
}

// No fence makes a scalar load right, so the right twin loads other words.
template <bool is_right>
KERNEL void of_scalar_load(u32* words) {
  const auto write = [&] { words[79] = 1; };  // scalar load
  const auto read = [&] {
    Sixteen all;
    const u32* const first = words + (is_right ? 80 : 64);
    asm volatile("s_load_dwordx16 %0, %1, 0" : "=s"(all) : "s"(first));  // scalar load
    asm volatile("s_waitcnt lgkmcnt(0)" : "+s"(all));
  };
  hand_off<true>(words, write, read);
}

template <bool is_right>
KERNEL void of_narrow_scope(u32* words) {
  constexpr int scope = is_right ? agent : workgroup;
  const auto write = [&] { __hip_atomic_store(words + 64, 1U, relaxed, agent); };    // narrow scope
  const auto read = [&] { opaque(__hip_atomic_load(words + 64, relaxed, scope)); };  // narrow scope
  hand_off<false>(words, write, read);
}

template <bool is_right>
KERNEL void read_after_write(u32*) {
  __shared__ u32 tile[race_threads];
  tile[threadIdx.x] = threadIdx.x;  // read after write
  meet<is_right>();
  opaque(tile[threadIdx.x ^ half]);  // read after write
}

template <bool is_right>
KERNEL void write_after_read(u32*) {
  __shared__ u32 tile[race_threads];
  tile[threadIdx.x] = threadIdx.x;
  meet<true>();
  const u32 other = opaque(tile[threadIdx.x ^ half]);  // write after read
  meet<is_right>();
  tile[threadIdx.x] = other;  // write after read
  opaque(&tile[0]);
}

template <bool is_right>
KERNEL void write_after_write(u32*) {
  __shared__ u32 tile[race_threads];
  tile[threadIdx.x] = threadIdx.x;  // write after write
  meet<is_right>();
  reinterpret_cast<u8*>(tile)[4 * (threadIdx.x ^ half) + 3] = 1;  // write after write
  opaque(&tile[0]);
}

template <bool is_right>
KERNEL void broadcast_in_loop(u32*) {
  __shared__ u32 value;
  for (u32 round = 1; round <= 4; ++round) {
    if (threadIdx.x == 0) value = round;  // broadcast
    meet<true>();
    opaque(value);  // broadcast
    meet<is_right>();
  }
}

template <bool is_right>
KERNEL void histogram(u32*) {
  __shared__ u32 bins[race_threads];
  bins[threadIdx.x] = 0;
  meet<true>();
  __hip_atomic_fetch_add(&bins[threadIdx.x ^ half], 1U, relaxed, workgroup);  // histogram
  meet<is_right>();
  opaque(bins[threadIdx.x]);  // histogram
}

// Some compilers add a wait to a barrier that they can see.
__device__ __forceinline__ void bare_barrier() {
#ifdef __GFX12__
  asm volatile("s_barrier_signal -1\ns_barrier_wait -1" ::: "memory");
#else
  asm volatile("s_barrier" ::: "memory");
#endif
}

template <bool is_right>
KERNEL void barrier_without_wait(u32*) {
  __shared__ u32 tile[race_threads];
  tile[threadIdx.x] = threadIdx.x;  // no wait
  is_right ? __syncthreads() : bare_barrier();
  opaque(tile[threadIdx.x ^ half]);  // no wait
}

// The wrong twin loads between its signal and its wait.
template <bool is_right>
KERNEL void split_barrier(u32*) {
#ifdef __GFX12__
  __shared__ u32 tile[race_threads];
  tile[threadIdx.x] = threadIdx.x;  // split barrier
  asm volatile("s_wait_dscnt 0\ns_barrier_signal -1" ::: "memory");
  if (is_right) asm volatile("s_barrier_wait -1" ::: "memory");
  opaque(tile[threadIdx.x ^ half]);  // split barrier
  if (!is_right) asm volatile("s_barrier_wait -1" ::: "memory");
#endif
}

template <bool is_right>
KERNEL void load_to_lds([[maybe_unused]] u32* words) {
#if defined(__gfx942__) || defined(__gfx950__)
  __shared__ u32 tile[race_threads];
  const u32 target = __builtin_amdgcn_readfirstlane(4 * threadIdx.x);
  const u32* const source = words + threadIdx.x;
  asm volatile("s_mov_b32 m0, %0" ::"s"(target));
  asm volatile("global_load_lds_dword %0, off" ::"v"(source), "v"(tile) : "memory");  // to LDS
  if (is_right) asm volatile("s_waitcnt vmcnt(0)" ::: "memory");
  bare_barrier();
  opaque(tile[threadIdx.x ^ half]);  // to LDS
#endif
}

// The first half of a block sends to the second, with one flag for each lane or for each wave.
template <bool flag_is_in_lds, bool is_for_each_lane>
KERNEL void through_flag(u32* words) {
  __shared__ u32 payloads[half];
  __shared__ u32 shared_flags[half];
  const u32 index = threadIdx.x % half;
  u32* const flags = flag_is_in_lds ? shared_flags : words + u64{blockIdx.x} * half;
  u32* const flag = flags + (is_for_each_lane ? index : index / 32);
  shared_flags[index] = 0;
  __syncthreads();
  if (threadIdx.x < half) {
    payloads[index] = index;
    // Not by a release, which some compilers let overtake a store to LDS.
    __threadfence();
    __hip_atomic_store(flag, is_for_each_lane ? index + 1 : 1, relaxed, workgroup);
  } else {
    await<acquire, workgroup>(flag);
    opaque(payloads[index]);
  }
}

// One lane takes the lock for its wave.
KERNEL void under_shared_lock(u32*) {
  __shared__ u32 lock;
  __shared__ u32 sums[32];
  const u32 lane = threadIdx.x % 64;
  lock = 0;
  sums[threadIdx.x % 32] = threadIdx.x % 32;
  __syncthreads();
  if (lane >= 32) return;
  while (lane == 0 && __hip_atomic_exchange(&lock, 1U, acquire, workgroup) != 0) {
  }
  __builtin_amdgcn_wave_barrier();
  sums[lane] = opaque(sums[lane]) + 1;
  __builtin_amdgcn_wave_barrier();
  if (opaque(lane) == 0) __hip_atomic_store(&lock, 0U, release, workgroup);
}

KERNEL void store_one_value(u32*) {
  __shared__ u32 value;
  value = 7;
  opaque(0);
  opaque(value);
}

KERNEL void look_at_flag_once(u32*) {
  __shared__ u32 found;
  if (threadIdx.x == 0) found = 0;
  __syncthreads();
  if (__hip_atomic_load(&found, relaxed, workgroup) == 0 && threadIdx.x == half) {
    __hip_atomic_store(&found, 1U, relaxed, workgroup);
  }
}

KERNEL void end_before_barrier(u32*) {
  __shared__ u32 tile[race_threads];
  tile[threadIdx.x] = threadIdx.x;
  if (threadIdx.x >= half) return;
  __syncthreads();
  opaque(tile[threadIdx.x + half]);
}

// This becomes a plain load and a compare-and-swap loop.
KERNEL void update_in_loop(u32* words) {
  if (threadIdx.x == 0) __atomic_fetch_nand(words + opaque(0), blockIdx.x, relaxed);
}

// The second load may overtake the first, and so may the store that replaces what it got.
KERNEL void update_own_word(u32* words) {
  u32* const own = words + u64{blockIdx.x} * race_threads + threadIdx.x;
  const u32 other = own[race_words / 2];
  asm volatile("" ::: "memory");
  const u32 old = *own;
  *own = 1;
  opaque(other + old);
}

}  // namespace

KERNEL void hand_off_relaxed(u32* words) {
  u32* const flag = words + u64{blockIdx.x} / 2 * race_threads + threadIdx.x;
  u32* const payload = flag + race_words / 2;
  if (blockIdx.x % 2 == 0) {
    __hip_atomic_store(payload, 1U, relaxed, agent);  // relaxed
    opaque(0);
    __hip_atomic_store(flag, 1U, relaxed, agent);
  } else {
    await<relaxed, agent>(flag);
    opaque(__hip_atomic_load(payload, relaxed, agent));  // relaxed
  }
}

KERNEL void crash_on_stale_value(u32* words) {
  const auto write = [&] { words[64] = 1; };  // crash
  const auto read = [&] {
    if (words[opaque(64)] == 0) words[race_words] = 1;  // crash
  };
  hand_off<false>(words, write, read);
}

// NOLINTNEXTLINE(bugprone-macro-parentheses): a template's name cannot have them.
#define TWINS(kernel) kernel<false>, kernel<true>

std::vector<Race> races_in_global_memory(const std::string& architecture) {
  std::vector<Race> all{{"double", TWINS(of_double)},
                        {"last byte", TWINS(of_last_byte)},
                        {"wide store", TWINS(of_wide_store)},
                        {"scalar load", TWINS(of_scalar_load)}};
  // gfx11 has one instruction for a load of either scope.
  if (!architecture.starts_with("gfx11")) all.push_back({"narrow scope", TWINS(of_narrow_scope)});
  return all;
}

std::vector<Race> races_in_lds(const std::string& architecture) {
  std::vector<Race> all{{"read after write", TWINS(read_after_write)},
                        {"write after read", TWINS(write_after_read)},
                        {"write after write", TWINS(write_after_write)},
                        {"broadcast", TWINS(broadcast_in_loop)},
                        {"histogram", TWINS(histogram)},
                        {"no wait", TWINS(barrier_without_wait)}};
  if (architecture.starts_with("gfx12")) all.push_back({"split barrier", TWINS(split_barrier)});
  if (architecture == "gfx942" || architecture == "gfx950") {
    all.push_back({"to LDS", TWINS(load_to_lds)});
  }
  return all;
}

std::vector<Race> harmless_races() {
  return {{"a wave's flag in LDS", nullptr, through_flag<true, false>},
          {"a lane's flag in LDS", nullptr, through_flag<true, true>},
          {"a flag in global memory", nullptr, through_flag<false, true>},
          {"a lock in LDS", nullptr, under_shared_lock},
          {"stores of one value", nullptr, store_one_value},
          {"one look at a flag", nullptr, look_at_flag_once},
          {"waves that have ended", nullptr, end_before_barrier},
          {"a compare-and-swap loop", nullptr, update_in_loop},
          {"a wave's own store", nullptr, update_own_word},
          {"relaxed atomics", nullptr, hand_off_relaxed}};
}

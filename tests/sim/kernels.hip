#include "kernels.hpp"
// After the runtime's header.
#include <hip/hip_cooperative_groups.h>

#if defined(__gfx942__) || defined(__gfx950__) || defined(__gfx9_4_generic__)
#define LIKE_GFX942
#endif

namespace {

__device__ u32 thread_number() { return blockIdx.x * blockDim.x + threadIdx.x; }

constexpr int relaxed = __ATOMIC_RELAXED;
constexpr int agent = __HIP_MEMORY_SCOPE_AGENT;
constexpr int system_scope = __HIP_MEMORY_SCOPE_SYSTEM;

template <class T>
__device__ __forceinline__ T call_atomic(Atomic atomic, T* cell, T operand) {
  switch (atomic) {
    case Atomic::add: return __hip_atomic_fetch_add(cell, operand, relaxed, agent);
    case Atomic::subtract: return __atomic_fetch_sub(cell, operand, relaxed);
    case Atomic::bit_and: return __hip_atomic_fetch_and(cell, operand, relaxed, agent);
    case Atomic::bit_or: return __hip_atomic_fetch_or(cell, operand, relaxed, agent);
    case Atomic::bit_xor: return __hip_atomic_fetch_xor(cell, operand, relaxed, agent);
    case Atomic::min: return __hip_atomic_fetch_min(cell, operand, relaxed, agent);
    case Atomic::max: return __hip_atomic_fetch_max(cell, operand, relaxed, agent);
    case Atomic::exchange: return __hip_atomic_exchange(cell, operand, relaxed, agent);
    default:
      __hip_atomic_compare_exchange_strong(cell, &operand, T{7}, relaxed, relaxed, agent);
      return operand;
  }
}

template <int shift>
__device__ u32 from_lower_lane(u32 value) {
  constexpr int row_shift_right = 0x110;
  return __builtin_amdgcn_update_dpp(0U, value, row_shift_right + shift, 0xf, 0xf, false);
}

}  // namespace

KERNEL void report_position(u32* out) {
  const u32 block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  const u32 thread =
      ((block * blockDim.z + threadIdx.z) * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  const u32 position[] = {threadIdx.x, threadIdx.y, threadIdx.z, blockIdx.x, blockIdx.y, blockIdx.z,
                          blockDim.x,  blockDim.y,  blockDim.z,  gridDim.x,  gridDim.y,  gridDim.z};
  for (u32 index = 0; index < 12; ++index) out[12 * thread + index] = position[index];
}

KERNEL void sum_arguments(u8 first, Mixed mixed, i16 last, double* out) {
  *out = first + mixed.small + mixed.large + mixed.last[2] + last;
}

KERNEL void reverse_in_block(u64* values) {
  extern __shared__ u64 staged[];
  staged[threadIdx.x] = values[thread_number()];
  __syncthreads();
  values[thread_number()] = staged[blockDim.x - 1 - threadIdx.x];
}

KERNEL void widen_through_shared(const u8* in, i64* out) {
  const u64 thread = threadIdx.x;
  __shared__ u32 words[64 * 4];
  __builtin_memcpy(&words[4 * thread], &in[16 * thread], 16);
  __syncthreads();
  const auto* const bytes = reinterpret_cast<const u8*>(words);
  i64* const own = &out[5 * thread];
  own[0] = bytes[3 * thread];
  own[1] = i64{i8(bytes[5 * thread])};
  own[2] = reinterpret_cast<const i16*>(words)[thread];
  own[3] = words[thread] - words[thread + 3];
  own[4] = words[thread + 64] - words[thread + 192];
}

KERNEL void cross_lanes(const u32* values, u64* out) {
  const u64 thread = threadIdx.x;
  const u32 value = values[thread];
  u64* const own = &out[cross_lane_count * thread];
  own[rotate] = __shfl(value, static_cast<int>(thread + 5) % warpSize);
  const u64 lanes = __ballot(value % 3 != 0);
  own[ballot] = lanes;
  u32 sum = value + from_lower_lane<1>(value);
  sum += from_lower_lane<2>(sum);
  sum += from_lower_lane<4>(sum);
  own[row_scan] = sum + from_lower_lane<8>(sum);
  if (value % 3 == 0) return;
  own[first_active] = u32(__builtin_amdgcn_readfirstlane(i32(value)));
  own[rank] = __builtin_amdgcn_mbcnt_hi(lanes >> 32, __builtin_amdgcn_mbcnt_lo(lanes, 0));
}

KERNEL void multiply_halves(u32 a, u32 b, float* total) {
  using Pair = _Float16 __attribute__((ext_vector_type(2)));
  *total = __builtin_amdgcn_fdot2(__builtin_bit_cast(Pair, a), __builtin_bit_cast(Pair, b), *total,
                                  false);
}

KERNEL void add_halves(const u32* a, const u32* b, u32* out) {
  const u64 thread = threadIdx.x;
  using Pair = _Float16 __attribute__((ext_vector_type(2)));
  const auto x = __builtin_bit_cast(Pair, a[thread]);
  const auto y = __builtin_bit_cast(Pair, b[thread]);
  out[2 * thread] = __builtin_bit_cast(u32, x + y);
  out[2 * thread + 1] = __builtin_bit_cast(u16, static_cast<_Float16>(x.y + y.x));
}

template <class T>
KERNEL void apply_atomic(Atomic atomic, Space space, T* cells, const T* operands, T* returned) {
  __shared__ T shared[256];
  const u32 own = threadIdx.x;
  const bool in_shared = space == Space::shared || space == Space::flat_shared;
  shared[own] = cells[own];
  __syncthreads();
  T* flat = in_shared ? &shared[own] : &cells[own];
  // clang 22 leaves this pointer unset on one path, if it may choose it inside the branches.
  asm volatile("" : "+v"(flat));
  if (const T operand = operands[own]; operand != 0) {
    if (space == Space::global) {
      returned[own] = call_atomic(atomic, &cells[own], operand);
    } else if (space == Space::shared) {
      returned[own] = call_atomic(atomic, &shared[own], operand);
    } else {
      returned[own] = call_atomic(atomic, flat, operand);
    }
  }
  __syncthreads();
  if (in_shared) cells[own] = shared[own];
}

template KERNEL void apply_atomic(Atomic, Space, i32*, const i32*, i32*);
template KERNEL void apply_atomic(Atomic, Space, u32*, const u32*, u32*);
template KERNEL void apply_atomic(Atomic, Space, i64*, const i64*, i64*);
template KERNEL void apply_atomic(Atomic, Space, u64*, const u64*, u64*);

KERNEL void wrap_around(u32* cells, const u32* limits) {
  const u64 thread = threadIdx.x;
  atomicInc(&cells[2 * thread], limits[thread]);
  atomicDec(&cells[2 * thread + 1], limits[thread]);
}

KERNEL void take_tickets(u32* counter, u32* tickets, u32 rounds) {
  for (u32 round = 0; round < rounds; ++round) {
    tickets[thread_number() * rounds + round] =
        __hip_atomic_fetch_add(counter, 1, relaxed, system_scope);
  }
}

KERNEL void alternate_with_host(u32* counter, u32 rounds) {
  for (u32 round = 0; round < rounds; ++round) {
    while (__hip_atomic_load(counter, relaxed, system_scope) % 2 == 0) __builtin_amdgcn_s_sleep(1);
    __hip_atomic_fetch_add(counter, 1, relaxed, system_scope);
  }
}

KERNEL void count_torn_values(u64* cell, u32* torn) {
  for (u64 round = 0; round < 20; ++round) {
    __hip_atomic_store(cell, (round + threadIdx.x) * 0x100000001, relaxed, agent);
    const u64 seen = __hip_atomic_load(cell, relaxed, agent);
    if (seen >> 32 != u32(seen)) atomicAdd(torn, 1);
  }
}

KERNEL void native_float_atomic(float* cell, float operand) {
#ifdef __GFX10__
  asm volatile("global_atomic_fmax %0, %1, off" ::"v"(cell), "v"(operand) : "memory");
#else
  asm volatile("global_atomic_add_f32 %0, %1, off" ::"v"(cell), "v"(operand) : "memory");
#endif
}

KERNEL void native_packed_adds([[maybe_unused]] u32* cells, [[maybe_unused]] u32 operand) {
#if defined(__gfx90a__) || defined(LIKE_GFX942) || defined(__GFX12__)
  asm volatile("global_atomic_pk_add_f16 %0, %1, off" ::"v"(cells), "v"(operand) : "memory");
#endif
#if defined(LIKE_GFX942) || defined(__GFX12__)
  asm volatile("global_atomic_pk_add_bf16 %0, %1, off" ::"v"(cells + 1), "v"(operand) : "memory");
#endif
}

KERNEL void native_shared_float_max(float* cell, float operand) {
  __shared__ float shared;
  shared = *cell;
  __syncthreads();
  // The low half of a flat pointer is the address in LDS.
  const auto address = u32(reinterpret_cast<u64>(&shared));
  asm volatile("ds_max_f32 %0, %1" ::"v"(address), "v"(operand) : "memory");
  __syncthreads();
  *cell = shared;
}

#if defined(__GFX12__)
#define SYSTEM_XOR "global_atomic_xor_b32 %0, %1, off scope:SCOPE_SYS"
#elif defined(__GFX11__)
#define SYSTEM_XOR "global_atomic_xor_b32 %0, %1, off"
#elif defined(LIKE_GFX942)
#define SYSTEM_XOR "global_atomic_xor %0, %1, off sc1"
#else
#define SYSTEM_XOR "global_atomic_xor %0, %1, off"
#endif

KERNEL void native_system_xor(u32* cell, u32 operand, u32 rounds) {
  for (; rounds != 0; --rounds) asm volatile(SYSTEM_XOR ::"v"(cell), "v"(operand) : "memory");
}

__device__ u32 counters[2] = {40, 50};
__device__ u32* second_counter = &counters[1];
__device__ u32 zero;

const void* counter_symbol() { return counters; }

KERNEL void bump_counter_through_pointer() { *second_counter += 1 + zero; }

KERNEL void store_word(u32* address, u32 value) { *address = value; }

KERNEL void copy_word(const u32* from, u32* to) { to[threadIdx.x] = from[threadIdx.x]; }

KERNEL void wait_for_word(const u32* address) {
  while (__hip_atomic_load(address, relaxed, system_scope) != 1) __builtin_amdgcn_s_sleep(1);
}

KERNEL void read_shared(u32 index, u32* out) {
  extern __shared__ u32 dynamic[];
  *out = dynamic[index];
}

KERNEL void read_private(u32 index, u32* out) {
  volatile u32 array[4] = {};
  *out = array[index];
}

KERNEL __launch_bounds__(64) void at_most_64_threads() {}

KERNEL void unknown_instruction() { asm volatile("v_lerp_u8 v0, v0, v0, v0" ::: "v0"); }

KERNEL void unknown_operand() { asm volatile("s_mov_b32 s0, src_shared_limit" ::: "s0"); }

KERNEL void unknown_modifier() { asm volatile("v_add_f32_e64 v0, v0, v0 mul:2" ::: "v0"); }

// v_add_f32_e64 v0, v0, v0, with a bit of op_sel that it does not have.
KERNEL void hidden_bit() {
#ifdef __GFX9__
  asm volatile(".long 0xd1012000, 0x00020100" ::: "v0");
#else
  asm volatile(".long 0xd5032000, 0x00020100" ::: "v0");
#endif
}

// As numbers, since each assembler has its own idea of these. They take v2 and v3, and change v1.
#define ENCODED(words)                                                                   \
  asm volatile(                                                                          \
      "v_mov_b32 v1, 0x55556666\n v_mov_b32 v2, 0x40003c00\n v_mov_b32 v3, 0x44004200\n" \
      ".long " words "\n v_mov_b32 %0, v1"                                               \
      : "=v"(*out++)::"v1", "v2", "v3", "vcc")

KERNEL void misprinted_instructions(u32* out) {
#ifdef __GFX9__
  ENCODED("0xd38a4001, 0x180206f2");  // v_pk_add_u16 v1, 1.0, v3
#else
  ENCODED("0xcc0a4001, 0x180206f2");
  ENCODED("0xcc0a4001, 0x180206ff, 0xffff");  // v_pk_add_u16 v1, 0xffff, v3
#endif
#if defined(__GFX11__) || defined(__GFX12__)
  ENCODED("0x7f023902");              // v_mov_b16 v1.h, v2.l
  ENCODED("0x7f02cd02");              // v_swap_b16 v1.h, v2.l
  ENCODED("0x65030782");              // v_add_f16 v1.h, v2.h, v3.h
  ENCODED("0x7e021782");              // v_cvt_f32_f16 v1, v2.h
  ENCODED("0x6f030702, 0x4000");      // v_fmamk_f16 v1.h, v2.l, 0x4000, v3.h
  ENCODED("0xd7624801, 0x00020702");  // v_and_b16 v1.h, v2.h, v3.l
  ENCODED("0xd5321001, 0x40020702");  // v_add_f16_e64 v1.l, v2.l, -v3.h
#endif
}

KERNEL void no_instruction() { asm volatile(".long 0xffffffff, 0xffffffff"); }

#if defined(__GFX12__)
#define WAIT_FOR_LOADS "s_wait_loadcnt 0\n"
#define WAIT_FOR_ALL_BUT_ONE "s_wait_loadcnt 1\n s_wait_kmcnt 1\n"
#else
#define WAIT_FOR_LOADS "s_waitcnt vmcnt(0)\n"
#define WAIT_FOR_ALL_BUT_ONE "s_waitcnt vmcnt(1) lgkmcnt(1)\n"
#endif

// The wait covers the first load only.
KERNEL void use_before_wait(const u32* address) {
  asm volatile(
      "global_load_dword v8, %0, off\n global_load_dword v9, %0, off\n" WAIT_FOR_ALL_BUT_ONE
      "v_not_b32 v8, v8\n v_mov_b32 v8, v9" ::"v"(address)
      : "v8", "v9");
}

// It covers neither, since scalar loads return in any order.
KERNEL void use_scalar_before_wait(const u32* address) {
  asm volatile("s_load_dword s20, %0, 0\n s_load_dword s21, %0, 0\n" WAIT_FOR_ALL_BUT_ONE
               "s_not_b32 s20, s20" ::"s"(address)
               : "s20", "s21", "scc");
}

// Copies each thread's next word to its own.
using Descriptor = u32 __attribute__((ext_vector_type(4)));

__device__ inline Descriptor buffer_of(u32* words, u32 bytes) {
  const auto base = reinterpret_cast<u64>(words);
#ifdef __GFX9__
  return {u32(base), u32(base >> 32), bytes, 0x00027000};
#else
  return {u32(base), u32(base >> 32), bytes, 0x31027000};
#endif
}

#if defined(__GFX12__)
#define RETURNING "th:TH_ATOMIC_RETURN\n"
#elif defined(__gfx942__) || defined(__gfx950__) || defined(__gfx9_4_generic__)
#define RETURNING "sc0\n"
#else
#define RETURNING "glc\n"
#endif

KERNEL void add_by_buffer(u32* words) {
  u32 kept = 10;
  u32 replaced = 100;
  asm volatile(
      "buffer_atomic_add %0, %2, %3, %4 offen\n"
      "buffer_atomic_add %1, %2, %3, %4 offen offset:4 " RETURNING WAIT_FOR_LOADS
      : "+v"(kept), "+v"(replaced)
      : "v"(0), "s"(buffer_of(words, 8)), "s"(0)
      : "memory");
  words[2] = kept;
  words[3] = replaced;
}

KERNEL void store_other_half(u32* words) {
  asm volatile(
      "v_mov_b32 v8, 0x70000\n global_load_short_d16 v8, %0, off\n"
      "global_store_short_d16_hi %0, v8, off offset:4\n" WAIT_FOR_LOADS ::"v"(words)
      : "v8", "memory");
}

KERNEL void swap_across_grid(u32* words) {
  words[blockIdx.x] = blockIdx.x + 1;
  cooperative_groups::this_grid().sync();
  words[gridDim.x + blockIdx.x] = words[gridDim.x - 1 - blockIdx.x];
}

KERNEL void copy_by_buffer(u32* words, u32 bytes) {
  const Descriptor buffer = buffer_of(words, bytes);
  asm volatile("buffer_load_dword v8, %0, %1, %2 offen offset:4\n" WAIT_FOR_LOADS
               "buffer_store_dword v8, %0, %1, %2 offen" ::"v"(4 * threadIdx.x),
               "s"(buffer), "s"(0)
               : "v8", "memory");
}

KERNEL void load_to_shared([[maybe_unused]] const u32* words, [[maybe_unused]] bool waits,
                           [[maybe_unused]] u32* out) {
#if defined(__GFX9__) || defined(__GFX10__)
#ifdef LIKE_GFX942
#define LOAD_TO_LDS "global_load_lds_dword %0, off offset:4"
#else
#define LOAD_TO_LDS "global_load_dword %0, off offset:4 lds"
#endif
  extern __shared__ u32 dynamic[];
  const u32 first = __builtin_amdgcn_readfirstlane(4 * threadIdx.x);
  asm volatile("s_mov_b32 m0, %1\n s_nop 0\n" LOAD_TO_LDS ::"v"(words + threadIdx.x), "s"(first)
               : "memory");
  if (waits) asm volatile(WAIT_FOR_LOADS ::: "memory");
  __builtin_amdgcn_s_barrier();
  out[threadIdx.x] = dynamic[blockDim.x - threadIdx.x];
#endif
}

KERNEL void offset_into_aperture() {
  extern __shared__ u32 dynamic[];
  const u64 below = reinterpret_cast<u64>(dynamic) - 4;
  asm volatile("flat_load_dword v8, %0 offset:4" ::"v"(below) : "v8");
}

KERNEL void trap() { __builtin_trap(); }

KERNEL void jump_to(u64 address) { asm volatile("s_setpc_b64 %0" ::"s"(address)); }

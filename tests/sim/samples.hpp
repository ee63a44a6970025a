// Ordinary functions, compiled for the host and as kernels.
#pragma once

#include <cmath>
#include <limits>
#include <vector>

#include "common.hpp"

ANYWHERE inline u64 pack(u32 high, u32 low) { return u64{high} << 32 | low; }

template <class... Flags>
ANYWHERE u64 flags(Flags... each) {
  u64 all = 0;
  ((all = 2 * all + each), ...);
  return all;
}

ANYWHERE inline u64 collatz_steps(u32 number, u32 limit) {
  u32 steps = 0;
  for (; number != 1; ++steps) {
    if (steps == limit) return pack(number, steps);
    number = number % 2 == 0 ? number / 2 : 3 * number + 1;
  }
  return steps;
}

// The indices keep the arrays out of registers.
ANYWHERE inline u64 shuffle_in_array(u64 a, u64 b, u64 c) {
  volatile u64 wide[40];
  volatile i8 narrow[40];
  for (u32 index = 0; index < 40; ++index) {
    wide[index] = a * index + b;
    narrow[index] = i8(c >> index);
  }
  wide[u32(b) % 40] = c;
  return wide[u32(c) % 40] + narrow[u32(a) % 40];
}

// Any element of a vector can be chosen, without taking it out of its registers. It is inlined
// because clang 15 would realign its frame, and let a variable overlap a saved register.
[[gnu::always_inline]] ANYWHERE inline u64 shuffle_in_registers(u32 a, u32 b, u32 c) {
  u32 array __attribute__((vector_size(64))) = {};
  for (u32 index = 0; index < 16; ++index) array[index] = a * index + b;
  array[b % 16] = c;
  return pack(array[c % 16], array[a % 16]);
}

ANYWHERE inline float both_halves(u32 word) {
  using Pair = _Float16 __attribute__((vector_size(4)));
  const auto pair = __builtin_bit_cast(Pair, word);
  return float(pair[0]) - float(pair[1]);
}

// From -64 to 64.
ANYWHERE inline float small(u64 value) { return float(i16(value)) / 512; }

template <class T>
ANYWHERE u64 parts(T value) {
  int exponent = 0;
  const T mantissa = std::frexp(value, &exponent);
  return bits(mantissa) + (__builtin_isfinite(value) ? u64(exponent) << 8 : 0);
}

#ifdef __HIP_DEVICE_COMPILE__
__device__ inline float inverse_root(float value) { return __builtin_amdgcn_rsqf(value); }
__device__ inline float sine_and_cosine(float angle) { return __sinf(angle) + __cosf(angle) / 2; }

template <class Element, class Vector, class Total>
__device__ Total dot(u32 a, u32 b, Total total, bool saturates) {
  Vector left, right;
  __builtin_memcpy(static_cast<void*>(&left), &a, sizeof a);
  __builtin_memcpy(static_cast<void*>(&right), &b, sizeof b);
  return amd_mixed_dot(left, right, total, saturates);
}
#else
ANYWHERE inline float inverse_root(float value) { return 1 / std::sqrt(value); }
ANYWHERE inline float sine_and_cosine(float angle) { return std::sin(angle) + std::cos(angle) / 2; }

template <class Element, class Vector, class Total>
ANYWHERE Total dot(u32 a, u32 b, Total total, bool saturates) {
  using Limits = std::numeric_limits<Total>;
  i64 exact = total;
  for (u32 shift = 0; shift < 32; shift += 8 * sizeof(Element)) {
    exact += i64{Element(a >> shift)} * Element(b >> shift);
  }
  return Total(saturates ? most<i64>(least<i64>(exact, Limits::max()), Limits::min()) : exact);
}
#endif

ANYWHERE inline u64 dot_products(u32 a, u32 b, u32 c) {
  return pack(dot<i8, char4>(a, b, i32(c), c % 2), dot<u8, uchar4>(a, b, c, c % 2)) ^
         pack(dot<i16, short2>(a, b, i32(c), false), dot<u16, ushort2>(a, b, c, false));
}

[[gnu::noinline]] ANYWHERE inline u64 stir(u64 a) { return a * 31 + (a >> 7); }
[[gnu::noinline]] ANYWHERE inline u64 mix(u64 a, u64 b) { return stir(a) ^ stir(b + 1); }

struct Inputs {
  u64 a, b, c;
};

using SampleKernel = void(const Inputs*, u64*);

struct SampleKernels {
  // A thread for each input, which takes the vector ALU.
  SampleKernel* per_lane;
  // A block for each input, which takes the scalar ALU where there is one.
  SampleKernel* uniform;
};

// In the order of samples.inc.
std::vector<SampleKernels> optimized_samples();
std::vector<SampleKernels> unoptimized_samples();

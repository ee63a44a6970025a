// Ordinary functions, compiled for the host and as kernels.
#pragma once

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

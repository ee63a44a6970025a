// What the tests' host code and kernels share.
#pragma once

#include <cstdint>

#ifdef __HIP__
#include <hip/hip_runtime.h>
#define ANYWHERE __host__ __device__
#define KERNEL __global__
#else
#define ANYWHERE
// To the host compiler a kernel is a function, whose address is the handle that launches it.
#define KERNEL
#endif

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i8 = std::int8_t;
using i16 = std::int16_t;
using i32 = std::int32_t;
using i64 = std::int64_t;

ANYWHERE inline float f32(u64 value) { return __builtin_bit_cast(float, u32(value)); }
ANYWHERE inline double f64(u64 value) { return __builtin_bit_cast(double, value); }

// All NaNs count as one, since the host and the device need not pick the same.
ANYWHERE inline u32 bits(float value) {
  return __builtin_isnan(value) ? ~u32{0} : __builtin_bit_cast(u32, value);
}
ANYWHERE inline u64 bits(double value) {
  return __builtin_isnan(value) ? ~u64{0} : __builtin_bit_cast(u64, value);
}

template <class T>
ANYWHERE T least(T a, T b) {
  return b < a ? b : a;
}

template <class T>
ANYWHERE T most(T a, T b) {
  return a < b ? b : a;
}

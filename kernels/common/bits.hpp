// Values of any type, as the bits that the host plans and judges with.
#pragma once

#include "common/platform.hpp"
#include "cts/catalog/types.hpp"

namespace cts {

template <class T>
__device__ inline T from_bits(Bits bits) {
  T value;
  __builtin_memcpy(static_cast<void*>(&value), &bits, sizeof(T));
  return value;
}

template <class T>
__device__ inline Bits to_bits(T value) {
  Bits bits = 0;
  __builtin_memcpy(&bits, static_cast<const void*>(&value), sizeof(T));
  return bits;
}

}  // namespace cts

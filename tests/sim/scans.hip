// Compiled with the atomic optimizer's DPP scan, which combines a wave's atomics on one address.
#include "kernels.hpp"

template <class T>
KERNEL void share_cell(Atomic atomic, T* cell, const T* operands, T* returned) {
  constexpr int relaxed = __ATOMIC_RELAXED;
  constexpr int agent = __HIP_MEMORY_SCOPE_AGENT;
  const T operand = operands[threadIdx.x];
  if (operand == 0) return;
  T& own = returned[threadIdx.x];
  if (atomic == Atomic::add) own = __hip_atomic_fetch_add(cell, operand, relaxed, agent);
  if constexpr (__is_integral(T)) {
    if (atomic == Atomic::bit_xor) own = __hip_atomic_fetch_xor(cell, operand, relaxed, agent);
    if (atomic == Atomic::min) own = __hip_atomic_fetch_min(cell, operand, relaxed, agent);
  }
}

template KERNEL void share_cell(Atomic, i32*, const i32*, i32*);
template KERNEL void share_cell(Atomic, u64*, const u64*, u64*);
template KERNEL void share_cell(Atomic, float*, const float*, float*);
template KERNEL void share_cell(Atomic, double*, const double*, double*);

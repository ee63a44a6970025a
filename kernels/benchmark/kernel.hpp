// A loop of one atomic, with no other access to memory: the value tests' kernel would time its own
// loads and stores.
#pragma once

#include "common/bits.hpp"
#include "common/registration.hpp"
#include "cts/abi/benchmark.hpp"

namespace cts::benchmark {

template <Operation operation, class T>
__device__ __forceinline__ T value_left(T old, T operand) {
  using enum Operation;
  if constexpr (operation == exchange) {
    return operand;
  } else if constexpr (operation == min || operation == max) {
    return (operand < old) == (operation == min) ? operand : old;
  } else if constexpr (std::is_floating_point_v<T>) {
    return operation == add ? old + operand : old - operand;
  } else {
    const Bits left = to_bits(old);
    const Bits right = to_bits(operand);
    if (operation == inc) return from_bits<T>(left >= right ? 0 : left + 1);
    if (operation == dec) return from_bits<T>(left == 0 || left > right ? right : left - 1);
    if (operation == bit_and) return from_bits<T>(left & right);
    if (operation == bit_nand) return from_bits<T>(~(left & right));
    if (operation == bit_or) return from_bits<T>(left | right);
    if (operation == bit_xor) return from_bits<T>(left ^ right);
    return from_bits<T>(operation == add ? left + right : left - right);
  }
}

// Returns what the call adds to the balance. `guess` is what a compare-exchange expects.
template <KernelKey key, class T>
__device__ __forceinline__ Bits call(T* cell, T operand, T& guess) {
  constexpr KernelSpec spec = spec_of(key);
  constexpr Operation operation = info(spec.api).operation;
  constexpr int scope = native_scope(info(spec.api).family, spec.scope);
#define CTS_CALL                                                                                \
  Call<spec.api>::template run<__ATOMIC_RELAXED, __ATOMIC_RELAXED, scope, false>(cell, operand, \
                                                                                 guess)
  if constexpr (operation == Operation::store) {
    CTS_CALL;
    return 0;
  } else if constexpr (operation == Operation::load) {
    return fingerprint(to_bits(CTS_CALL));
  } else if constexpr (operation == Operation::compare_exchange) {
    const bool succeeded = CTS_CALL;
    const T old = guess;
    if (succeeded) guess = operand;
    return fingerprint(to_bits(guess)) - fingerprint(to_bits(old));
  } else {
    const T old = CTS_CALL;
    return fingerprint(to_bits(value_left<operation>(old, operand))) - fingerprint(to_bits(old));
  }
#undef CTS_CALL
}

template <KernelKey key>
__global__ __launch_bounds__(block_size) void atomic_kernel(Arguments arguments) {
  using T = Native<spec_of(key).type>;
  using Word = std::conditional_t<sizeof(T) == 8, Bits, std::uint32_t>;
  extern __shared__ __attribute__((aligned(16))) unsigned char shared[];

  const unsigned thread = blockIdx.x * block_size + threadIdx.x;
  const Task& task = arguments.tasks[thread];
  unsigned char* const base = spec_of(key).space == Space::shared ? shared : arguments.cells;
  T* const cell = reinterpret_cast<T*>(base + task.offset);
  T guess = from_bits<T>(task.initial);
  Word operand = task.operand;
  const Word stride = task.stride;
  unsigned rounds = arguments.rounds + task.extra_rounds;
  if (task.initializes) *cell = guess;
  __syncthreads();
  Bits balance = 0;
#pragma nounroll
  do {
    balance += call<call_key(key)>(cell, from_bits<T>(operand), guess);
    operand += stride;
  } while (--rounds != 0);
  __syncthreads();
  arguments.reports[thread] = {balance, to_bits(*cell)};
}

CTS_KERNELS(atomic_kernel, has_call<key>)

}  // namespace cts::benchmark

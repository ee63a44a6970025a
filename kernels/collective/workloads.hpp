// One round of each workload. Every barrier is needed: the self-tests take each one out in turn.
#pragma once

#include <type_traits>

#include "common/call.hpp"
#include "cts/abi/collective.hpp"

namespace cts::collective {

// One thread's view of a round, with the arrays narrowed down to it.
template <class T>
struct Round {
  unsigned number;
  unsigned thread;  // in the block
  unsigned block_size;
  bool leads;
  T input;
  T* output;
  T* shared;
  T* partials;  // these two are those of all rounds
  T* totals;
  T* ticket;
};

inline constexpr int in_block = __HIP_MEMORY_SCOPE_WORKGROUP;
inline constexpr int in_grid = __HIP_MEMORY_SCOPE_AGENT;

template <int scope, class T>
__device__ T add(T* cell, T value) {
  return __hip_atomic_fetch_add(cell, value, __ATOMIC_RELAXED, scope);
}

template <bool minimum, class T>
__device__ void combine(T* cell, T value) {
  if constexpr (minimum) {
    __hip_atomic_fetch_min(cell, value, __ATOMIC_RELAXED, in_block);
  } else {
    add<in_block>(cell, value);
  }
}

template <class T>
__device__ void broadcast(const Round<T>& round) {
  if (round.leads) __hip_atomic_store(round.shared, round.input, __ATOMIC_RELAXED, in_block);
  __syncthreads();
  *round.output = __hip_atomic_load(round.shared, __ATOMIC_RELAXED, in_block);
  __syncthreads();
}

template <bool minimum, class T>
__device__ void reduce(const Round<T>& round) {
  if (round.leads) *round.shared = round.input;
  __syncthreads();
  if (!round.leads) combine<minimum>(round.shared, round.input);
  __syncthreads();
  *round.output = *round.shared;
  __syncthreads();
}

// Each step quadruples the run of inputs that a slot stands for, so three threads contend for it.
template <bool minimum, class T>
__device__ void scan(const Round<T>& round) {
  round.shared[round.thread] = round.input;
  for (unsigned run = 1; run < round.block_size; run *= 4) {
    const T value = round.shared[round.thread];
    __syncthreads();
    for (unsigned hops = 1; hops < 4; ++hops) {
      const unsigned slot = round.thread + hops * run;
      if (slot < round.block_size) combine<minimum>(&round.shared[slot], value);
    }
    __syncthreads();
  }
  *round.output = round.shared[round.thread];
}

template <class T>
__device__ void rotating_add(const Round<T>& round) {
  const bool keeps_a_slot = round.thread < rotating_slots;
  T* const own = &round.shared[round.thread % rotating_slots];
  if (round.number % rounds_a_filling == 0) {
    if (keeps_a_slot) *own = round.input;
    __syncthreads();
  }
  const unsigned turn = 1 + round.number + round.thread / rotating_slots;
  const T value = round.shared[(round.thread + turn) % rotating_slots];
  __syncthreads();
  atomicAdd(own, value);
  __syncthreads();
  *round.output = value;
  const unsigned row = round.number * gridDim.x + blockIdx.x;
  if (keeps_a_slot) round.partials[row * rotating_slots + round.thread] = *own;
}

// Each input is its own weight, which fills the whole width of a bin.
template <class T>
__device__ void histogram(const Round<T>& round) {
  for (unsigned bin = round.thread; bin < histogram_bins; bin += round.block_size) {
    round.shared[bin] = 0;
  }
  __syncthreads();
  add<in_block>(&round.shared[bin_of(round.input)], round.input);
  __syncthreads();
  for (unsigned bin = round.thread; bin < histogram_bins; bin += round.block_size) {
    add<in_grid>(&round.totals[round.number * histogram_bins + bin], round.shared[bin]);
  }
}

// Threads draw tickets from their block, which draws a run of them from the grid.
template <class T>
__device__ void compaction(const Round<T>& round) {
  using Unsigned = std::make_unsigned_t<T>;
  T& count = round.shared[0];
  T& start = round.shared[1];
  const bool survives = survives_compaction(round.input);
  if (round.thread == 0) count = 0;
  __syncthreads();
  const T ticket = survives ? add<in_block>(&count, T{1}) : 0;
  __syncthreads();
  if (round.thread == 0) start = add<in_grid>(round.ticket, count);
  __syncthreads();
  if (!survives) return;
  const Unsigned place = Unsigned(start) + Unsigned(ticket) - Unsigned(first_ticket);
  const unsigned threads = gridDim.x * round.block_size;
  *round.output = static_cast<T>(place);
  // A wrong ticket is to be a failed case, and not a fault that ends the process.
  if (place < threads) round.totals[Bits{round.number} * threads + place] = round.input;
}

// Whichever block ends last adds up the sums of all. No block waits for another.
template <class T>
__device__ void last_block(const Round<T>& round) {
  T& sum = round.shared[0];
  T& is_last = round.shared[1];
  T* const partials = &round.partials[round.number * gridDim.x];
  const bool reports = round.thread + 1 == round.block_size;
  if (reports) sum = 0;
  __syncthreads();
  add<in_block>(&sum, round.input);
  __syncthreads();
  if (reports) {
    partials[blockIdx.x] = sum;
    sum = 0;
    // Fences, because clang's CUDA mode drops the order of a read-modify-write.
    __threadfence();
    is_last = add<in_grid>(round.ticket, T{1}) == static_cast<T>(first_ticket + gridDim.x - 1);
    __threadfence();
  }
  __syncthreads();
  if (is_last == 0) return;
  for (unsigned block = round.thread; block < gridDim.x; block += round.block_size) {
    add<in_block>(&sum, partials[block]);
  }
  __syncthreads();
  // An addition, so that a second block which took itself for the last would show.
  if (reports) add<in_grid>(&round.totals[round.number], sum);
}

}  // namespace cts::collective

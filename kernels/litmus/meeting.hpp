// How a litmus test's threads find each other, and the stress around them.
#pragma once

#include "cts/abi/litmus_launch.hpp"

namespace cts::litmus {

// All of this is relaxed, so that it orders nothing which a test should order by itself.
__device__ __forceinline__ Word peek(const Word* word) {
  return __hip_atomic_load(word, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_SYSTEM);
}

__device__ __forceinline__ void post(Word* word, Word value) {
  __hip_atomic_store(word, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_SYSTEM);
}

// Keeps a few cache lines busy until the first team has left.
__device__ inline void stress(Word* scratch, const Word* progress, const Pacing& pacing) {
  const unsigned stride = pacing.stress_stride;
  unsigned word = (blockIdx.x * block_size + threadIdx.x) * stride;
#pragma nounroll
  for (unsigned step = 0; step < pacing.stress_steps && peek(progress) <= pacing.rounds; ++step) {
    post(scratch + (word & pacing.stress_mask), step);
    word += stride * (peek(scratch + ((word + stride) & pacing.stress_mask)) | 1);
  }
}

// Announces the round, and waits for the team. Returns the patience that is left, which is zero if
// somebody did not come. Threads of one wave take their turn together, with the first of them.
__device__ inline unsigned meet(Word* team, unsigned me, unsigned first_of_wave,
                                const Pacing& pacing, unsigned round, unsigned delay,
                                unsigned patience) {
  post(team + me, round + 1);
  const bool turns = pacing.takes_turns(round);
#pragma nounroll
  for (unsigned thread = 0; thread < pacing.awaited && patience > 0; --patience) {
    if (peek(team + thread) > round + (turns && thread < first_of_wave ? 1 : 0)) ++thread;
  }
#pragma nounroll
  while (delay > 0 && peek(team + me) != 0) --delay;
  return patience;
}

}  // namespace cts::litmus

// The idioms' kernels.
#pragma once

#include "common/registration.hpp"
#include "idioms.hpp"

namespace cts::programs {

template <Idiom idiom, bool is_control>
__device__ Reading play(const IdiomArguments& arguments) {
  const Idioms<is_control> on{arguments, threadIdx.x, blockIdx.x, gridDim.x};
  if constexpr (idiom == Idiom::spin_lock) return on.spin_lock();
  if constexpr (idiom == Idiom::ticket_lock) return on.ticket_lock();
  if constexpr (idiom == Idiom::seqlock) return on.seqlock();
  if constexpr (idiom == Idiom::ring_queue) return on.ring_queue();
  if constexpr (idiom == Idiom::look_back) return on.look_back();
  if constexpr (idiom == Idiom::last_block) return on.last_block();
  if constexpr (idiom == Idiom::grid_barrier) return on.grid_barrier();
  if constexpr (idiom == Idiom::reference_count) return on.reference_count();
  if constexpr (idiom == Idiom::hash_insert) return on.hash_insert();
}

template <KernelKey key>
__global__ __launch_bounds__(idiom_threads) void idiom_kernel(IdiomArguments arguments) {
  arguments.readings[blockIdx.x * idiom_threads + threadIdx.x] =
      arguments.runs_control ? play<Idiom(key), true>(arguments)
                             : play<Idiom(key), false>(arguments);
}

CTS_KERNELS(idiom_kernel, true)

}  // namespace cts::programs

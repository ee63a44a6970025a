// The idioms' kernels.
#pragma once

#include "common/registration.hpp"
#include "idioms.hpp"
#ifndef CTS_WITHOUT_HEADERS
#include "barriers.hpp"
#endif

namespace cts::programs {

template <KernelKey key, bool is_control>
__device__ Reading play(const IdiomArguments& arguments) {
  constexpr auto idiom = Idiom(key % looped_key);
  const Idioms<is_control> on{arguments, threadIdx.x, blockIdx.x, gridDim.x};
  on.warm_cache();
  if constexpr (idiom == Idiom::spin_lock) return on.spin_lock();
  if constexpr (idiom == Idiom::ticket_lock) return on.ticket_lock();
  if constexpr (idiom == Idiom::seqlock) return on.seqlock();
  if constexpr (idiom == Idiom::ring_queue) return on.ring_queue();
  if constexpr (idiom == Idiom::look_back) return on.look_back();
  if constexpr (idiom == Idiom::last_block) return on.last_block();
  if constexpr (idiom == Idiom::grid_barrier) return on.grid_barrier();
  if constexpr (idiom == Idiom::reference_count) return on.reference_count();
  if constexpr (idiom == Idiom::hash_insert) return on.hash_insert();
  if constexpr (idiom == Idiom::lock_in_loop) return on.lock_in_loop();
  if constexpr (idiom == Idiom::pipeline) return on.pipeline();
  if constexpr (idiom == Idiom::shared_pipeline) return on.shared_pipeline();
  if constexpr (idiom == Idiom::tree_reduction) return on.tree_reduction();
#ifndef CTS_WITHOUT_HEADERS
  [[maybe_unused]] const Barriers<is_control, key >= looped_key> at{arguments, threadIdx.x,
                                                                    blockIdx.x};
  if constexpr (idiom == Idiom::syncthreads) return at.syncthreads();
  if constexpr (idiom == Idiom::syncthreads_count) return at.syncthreads_count();
  if constexpr (idiom == Idiom::syncthreads_and) return at.syncthreads_and();
  if constexpr (idiom == Idiom::syncthreads_or) return at.syncthreads_or();
  if constexpr (idiom == Idiom::syncwarp) return at.syncwarp();
  if constexpr (idiom == Idiom::gpu_sync_threads) return at.gpu_sync_threads();
  if constexpr (idiom == Idiom::first_to_signal) return at.first_to_signal();
  if constexpr (idiom == Idiom::tile_sync) return at.tile_sync();
  if constexpr (idiom == Idiom::coalesced_sync) return at.coalesced_sync();
  if constexpr (idiom == Idiom::block_sync) return at.block_sync();
  if constexpr (idiom == Idiom::grid_sync) return at.grid_sync();
  if constexpr (idiom == Idiom::grid_arrive_and_wait) return at.grid_arrive_and_wait();
#endif
}

template <KernelKey key>
__global__ __launch_bounds__(idiom_threads) void idiom_kernel(IdiomArguments arguments) {
  arguments.readings[blockIdx.x * idiom_threads + threadIdx.x] =
      arguments.runs_control ? play<key, true>(arguments) : play<key, false>(arguments);
}

CTS_KERNELS(idiom_kernel, !platform::is_cuda || !is_of_cooperative_groups(Idiom(key % looped_key)))

}  // namespace cts::programs

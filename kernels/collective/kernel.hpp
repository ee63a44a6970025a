// The collectives' kernels: a workload's rounds, between guards and a signature.
#pragma once

#include "common/registration.hpp"
#include "workloads.hpp"

namespace cts::collective {

template <Workload workload, class T>
__device__ void play(const Round<T>& round) {
  if constexpr (workload == Workload::broadcast) broadcast(round);
  if constexpr (workload == Workload::reduce_add) reduce<false>(round);
  if constexpr (workload == Workload::reduce_min) reduce<true>(round);
  if constexpr (workload == Workload::scan_add) scan<false>(round);
  if constexpr (workload == Workload::scan_min) scan<true>(round);
  if constexpr (workload == Workload::rotating_add) rotating_add(round);
  if constexpr (workload == Workload::histogram) histogram(round);
  if constexpr (workload == Workload::compaction) compaction(round);
  if constexpr (workload == Workload::last_block) last_block(round);
}

template <KernelKey key>
__global__ __launch_bounds__(largest_block) void workload_kernel(Arguments arguments) {
  using T = Native<type_in(key)>;
  extern __shared__ __attribute__((aligned(8))) unsigned char shared_memory[];
  T* const shared = reinterpret_cast<T*>(shared_memory) + 1;
  const unsigned block_size = blockDim.x * blockDim.y;
  const unsigned thread = threadIdx.y * blockDim.x + threadIdx.x;
  const unsigned in_all = blockIdx.x * block_size + thread;

  T* const guards = &static_cast<T*>(arguments.shared_guards)[std::size_t{2} * blockIdx.x];
  volatile T& guard = thread == 0 ? shared[-1] : shared[arguments.shared_cells];
  if (thread < 2) guard = guards[thread];
#pragma nounroll
  for (unsigned round = 0; round < arguments.rounds; ++round) {
    const Leader leader = arguments.leaders[round * gridDim.x + blockIdx.x];
    const unsigned slot = round * gridDim.x * block_size + in_all;
    play<workload_in(key), T>({.number = round,
                               .thread = thread,
                               .block_size = block_size,
                               .leads = threadIdx.x == leader.x && threadIdx.y == leader.y,
                               .input = static_cast<const T*>(arguments.inputs)[slot],
                               .output = &static_cast<T*>(arguments.outputs)[slot],
                               .shared = shared,
                               .partials = static_cast<T*>(arguments.partials),
                               .totals = static_cast<T*>(arguments.totals),
                               .ticket = &static_cast<T*>(arguments.tickets)[round]});
  }
  if (thread < 2) guards[thread] = guard;
  arguments.signatures[in_all] = in_all;
}

CTS_KERNELS(workload_kernel, true)

}  // namespace cts::collective

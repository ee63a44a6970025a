// The collectives' kernels: a workload's rounds, between guards and a signature.
#include "cts/kernel_abi.hpp"
#include "workloads.hpp"

namespace cts::collective {

#ifdef CTS_CRASHED_UNIT  // from the build's compiler launcher

const void* kernel_of(Workload /*workload*/, Type /*type*/) { return nullptr; }

#else

template <class T, void (*play)(const Round<T>&)>
__global__ __launch_bounds__(largest_block) void workload_kernel(Arguments arguments) {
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
    play({.number = round,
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

namespace {

using Kernel = void (*)(Arguments);

template <class T>
Kernel integer_kernel(Workload workload) {
  switch (workload) {
    case Workload::broadcast: return workload_kernel<T, broadcast<T>>;
    case Workload::reduce_add: return workload_kernel<T, reduce<false, T>>;
    case Workload::reduce_min: return workload_kernel<T, reduce<true, T>>;
    case Workload::scan_add: return workload_kernel<T, scan<false, T>>;
    case Workload::scan_min: return workload_kernel<T, scan<true, T>>;
    case Workload::histogram: return workload_kernel<T, histogram<T>>;
    case Workload::compaction: return workload_kernel<T, compaction<T>>;
    default: return workload_kernel<T, last_block<T>>;
  }
}

Kernel typed_kernel(Workload workload, Type type) {
  switch (type) {
    case Type::f32: return workload_kernel<float, rotating_add<float>>;
    case Type::f64: return workload_kernel<double, rotating_add<double>>;
    case Type::i32: return integer_kernel<int>(workload);
    case Type::i64: return integer_kernel<long long>(workload);
    default: return integer_kernel<unsigned long long>(workload);
  }
}

}  // namespace

const void* kernel_of(Workload workload, Type type) {
  return reinterpret_cast<const void*>(typed_kernel(workload, type));
}

#endif

}  // namespace cts::collective

// The collectives' kernels: a workload's rounds, between guards and a signature.
#include "common/registration.hpp"
#include "workloads.hpp"

namespace cts::collective {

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

template <class T, void (*play)(const Round<T>&)>
KernelEntry entry(Workload workload, Type type) {
  const KernelKey key = kernel_key(workload, type);
  if constexpr (unit_crashed_compiler) {
    return {key, State::crashed_compiler, nullptr};
  } else {
    return {key, State::built, reinterpret_cast<const void*>(&workload_kernel<T, play>)};
  }
}

template <class T>
void register_integer_kernels(Type type) {
  static const KernelEntry entries[] = {
      entry<T, broadcast<T>>(Workload::broadcast, type),
      entry<T, reduce<false, T>>(Workload::reduce_add, type),
      entry<T, reduce<true, T>>(Workload::reduce_min, type),
      entry<T, scan<false, T>>(Workload::scan_add, type),
      entry<T, scan<true, T>>(Workload::scan_min, type),
      entry<T, histogram<T>>(Workload::histogram, type),
      entry<T, compaction<T>>(Workload::compaction, type),
      entry<T, last_block<T>>(Workload::last_block, type),
  };
  register_kernels("collective", entries);
}

[[maybe_unused]] const bool registered = [] {
  register_integer_kernels<int>(Type::i32);
  register_integer_kernels<long long>(Type::i64);
  register_integer_kernels<unsigned long long>(Type::u64);
  static const KernelEntry entries[] = {
      entry<float, rotating_add<float>>(Workload::rotating_add, Type::f32),
      entry<double, rotating_add<double>>(Workload::rotating_add, Type::f64),
  };
  register_kernels("collective", entries);
  return true;
}();

}  // namespace
}  // namespace cts::collective

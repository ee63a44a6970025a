// Instantiates and registers the collectives' kernels.
#include "kernel.hpp"

namespace cts::collective {
namespace {

template <Workload workload, Type... types>
void register_types() {
  register_keys<kernel_key(workload, types)...>("collective");
}

template <Workload... workloads>
void register_on_integers() {
  (register_types<workloads, Type::i32, Type::i64, Type::u64>(), ...);
}

[[maybe_unused]] const bool registered = [] {
  using enum Workload;
  register_on_integers<broadcast, reduce_add, reduce_min, scan_add, scan_min, histogram, compaction,
                       last_block>();
  register_types<rotating_add, Type::f32, Type::f64>();
  return true;
}();

}  // namespace
}  // namespace cts::collective

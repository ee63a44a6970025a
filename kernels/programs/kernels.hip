// Instantiates and registers the idioms' kernels.
#include "kernel.hpp"

namespace cts::programs {
namespace {

template <Idiom... idioms>
void register_idioms() {
  register_keys<KernelKey(idioms)...>("programs");
}

[[maybe_unused]] const bool registered = [] {
  using enum Idiom;
  register_idioms<spin_lock, ticket_lock, seqlock, ring_queue, look_back, last_block, grid_barrier,
                  reference_count, hash_insert>();
  return true;
}();

}  // namespace
}  // namespace cts::programs

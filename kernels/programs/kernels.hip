// Instantiates and registers the idioms' kernels.
#include "kernel.hpp"

namespace cts::programs {
namespace {

constexpr auto first_barrier = KernelKey(Idiom::syncthreads);
constexpr auto idiom_count = KernelKey(Idiom::grid_arrive_and_wait) + 1;

[[maybe_unused]] const bool registered = []<KernelKey... keys, KernelKey... barriers>(
                                             std::index_sequence<keys...>,
                                             std::index_sequence<barriers...>) {
  register_keys<keys..., (looped_key + first_barrier + barriers)...>("programs");
  return true;
}(std::make_index_sequence<idiom_count>(), std::make_index_sequence<idiom_count - first_barrier>());

}  // namespace
}  // namespace cts::programs

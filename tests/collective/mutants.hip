// The suite's own kernels, with barriers that the host can take out.
#include "common/platform.hpp"
#include "mutants.hpp"

namespace cts::collective {

__device__ Barriers barriers;

const void* barriers_symbol() { return &barriers; }

template <unsigned line>
__device__ void removable_barrier() {
  static_assert(line < sizeof(Barriers::reached) / sizeof(unsigned));
  barriers.reached[line] = 1;
  if (line != barriers.left_out) __syncthreads();
}

}  // namespace cts::collective

// NOLINTNEXTLINE(bugprone-reserved-identifier)
#define __syncthreads() removable_barrier<__LINE__>()
#include "collective/kernels.hip"  // NOLINT(bugprone-suspicious-include)

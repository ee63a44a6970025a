// Compiled twice, with SAMPLES as the name of either list.
#include "samples.hpp"

#define NEAR(name, ulps, ...)                                                \
  template <bool uniform>                                                    \
  static KERNEL void name(const Inputs* __restrict__ inputs, u64* outputs) { \
    const u32 index = uniform ? blockIdx.x : blockIdx.x * 64 + threadIdx.x;  \
    [[maybe_unused]] const auto [a, b, c] = inputs[index];                   \
    outputs[index] = __VA_ARGS__;                                            \
  }
#include "samples.inc"
#undef NEAR

std::vector<SampleKernels> SAMPLES() {
  return {
#define NEAR(name, ulps, ...) {name<false>, name<true>},
#include "samples.inc"
#undef NEAR
  };
}

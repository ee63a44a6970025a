// summary:    unsafeAtomicAdd on one half or bfloat16 changes the other half of its word.
// trigger:    A neighbour that holds -0 or a signalling NaN.
// evidence:   amd_hip_fp16.h and amd_hip_bf16.h add a pair to the whole word, with +0 for the
//             neighbour. That turns -0 into +0, and quiets a signalling NaN.
// workaround: Call __hip_atomic_fetch_add on a _Float16.
// tried-with: -DWORKAROUND
// report:     None was found.
// seen-in:    HIP 7.2
// targets:    gfx90a gfx*
// shows:      IR
//   has:      fadd .*<2 x half>
// shows:      IR
//   has:      atomic.fadd.v2f16
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

template <class Half>
__global__ void add(Half* cell, Half value) {
#ifdef WORKAROUND
  __hip_atomic_fetch_add((_Float16*)cell, (_Float16)value, __ATOMIC_RELAXED,
                         __HIP_MEMORY_SCOPE_AGENT);
#else
  if constexpr (requires { unsafeAtomicAdd(cell, value); }) unsafeAtomicAdd(cell, value);
#endif
}
template __global__ void add(__half*, __half);

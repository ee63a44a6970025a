// summary:    atomicMin and atomicMax on float and double return the new value instead of the old.
// trigger:    A call that changes the cell, and whose result is used.
// evidence:   The loop in amd_hip_atomic.h is `while (val < value) value = atomicCAS(address,
//             value, val)`. It does not ask whether the exchange succeeded, so it goes round once
//             more, and then returns what it stored.
// workaround: None is known.
// report:     https://github.com/ROCm/hipamd/pull/40
// seen-in:    HIP 5.2
// fixed-in:   HIP 6.4
// targets:    gfx90a gfx*
// with:       -O2
// shows:      IR
//   has:      = cmpxchg
//   lacks:    br
//   has:      = fcmp
//   lacks:    =
//   has:      br i1
#include <hip/hip_runtime.h>

__global__ void lower(float* cell, float value, float* out) {
  *out = atomicMin(cell, value);
}

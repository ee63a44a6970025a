// summary:    safeAtomicAdd on float flushes denormals, which atomicAdd keeps.
// trigger:    A denormal operand or sum, in global memory.
// evidence:   In amd_hip_unsafe_atomics.h its builtin stands under
//             __HIP_ATOMICS_IGNORE_DENORMAL_MODE. The IR then allows global_atomic_add_f32, which
//             flushes.
// workaround: Call atomicAdd.
// tried-with: -DWORKAROUND
// report:     None was found.
// seen-in:    HIP 7.2
// targets:    gfx90a
// shows:      IR
//   has:      atomicrmw fadd .*ignore\.denormal\.mode
#include <hip/hip_runtime.h>

__global__ void add(float* cell, float value) {
#ifdef WORKAROUND
  atomicAdd(cell, value);
#else
  safeAtomicAdd(cell, value);
#endif
}

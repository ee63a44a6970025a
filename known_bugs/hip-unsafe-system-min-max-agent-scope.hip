// summary:    With -munsafe-fp-atomics, atomicMin_system and atomicMax_system on floats have agent
//             scope.
// trigger:    A float or double cell that another GPU or the host updates too.
//             -fatomic-ignore-denormal-mode triggers it as well.
// evidence:   If __AMDGCN_UNSAFE_FP_ATOMICS__ is defined, amd_hip_atomic.h calls unsafeAtomicMin,
//             which uses __HIP_MEMORY_SCOPE_AGENT.
// workaround: Call __hip_atomic_fetch_min with system scope.
// tried-with: -DWORKAROUND
// report:     None was found.
// seen-in:    HIP 6.4 to 7.2
// targets:    gfx90a gfx*
// needs:      -munsafe-fp-atomics
// shows:      IR
//   has:      (atomicrmw|cmpxchg) .*syncscope\("agent
#include <hip/hip_runtime.h>

__global__ void lower(float* cell, float value) {
#ifdef WORKAROUND
  __hip_atomic_fetch_min(cell, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_SYSTEM);
#else
  atomicMin_system(cell, value);
#endif
}

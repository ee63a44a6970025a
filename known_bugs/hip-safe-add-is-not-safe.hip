// summary:    safeAtomicAdd uses an instruction that does nothing on fine-grained memory.
// trigger:    A float cell in fine-grained memory, or on gfx90a a double one.
// evidence:   Unlike atomicAdd, safeAtomicAdd in amd_hip_unsafe_atomics.h has no
//             [[clang::atomic(fine_grained_memory)]]. It becomes global_atomic_add_f32, where its
//             comment promises a compare-exchange loop.
// workaround: Compile with -fatomic-fine-grained-memory.
// tried-with: -fatomic-fine-grained-memory
// report:     None was found.
// seen-in:    HIP 7.2
// targets:    gfx90a gfx11*
// shows:      machine code
//   has:      (global|flat)_atomic_add_f32
#include <hip/hip_runtime.h>

__global__ void add(float* cell, float* values) {
  safeAtomicAdd(cell + threadIdx.x, values[threadIdx.x]);
}

// summary:    An acquire invalidates the L0 cache before the L1 cache, which can refill it with
//             stale data.
// trigger:    An acquire at agent or system scope.
// evidence:   buffer_gl0_inv comes before buffer_gl1_inv. AMDGPUUsage.rst asks for the reverse.
// workaround: None is known.
// report:     https://github.com/llvm/llvm-project/pull/81450
// seen-in:    clang 15
// fixed-in:   clang 19.1
// targets:    gfx1030 gfx10* gfx11*
// audit:      invalidate-order
// shows:      machine code
//   lacks:    buffer_gl1_inv
//   has:      buffer_gl0_inv
//   has:      buffer_gl1_inv
__global__ void read(int* flag, int* data) {
  if (__hip_atomic_load(flag, __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_AGENT)) ++*data;
}

// summary:    After an acquiring read-modify-write, uniform data is read through the scalar cache.
// trigger:    Data at an address that is the same for the whole wave, to which the compiler sees no
//             store. An acquire fence after a relaxed read-modify-write has it too.
// evidence:   `result` is read by s_load, and no acquire invalidates the scalar cache.
// workaround: Read the data with a relaxed atomic load.
// tried-with: -DWORKAROUND
// report:     https://github.com/llvm/llvm-project/pull/219991
// seen-in:    clang 15 to 24
// targets:    gfx90a gfx*
// audit:      scalar-load
// shows:      machine code
//   lacks:    (global|flat)_load_(dwordx2|b64)
__device__ int arrived;
__device__ long result;

__global__ void read(long* out) {
  __hip_atomic_fetch_add(&arrived, 1, __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_AGENT);
#ifdef WORKAROUND
  *out = __hip_atomic_load(&result, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
#else
  *out = result;
#endif
}

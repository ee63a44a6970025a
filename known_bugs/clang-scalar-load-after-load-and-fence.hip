// summary:    After an atomic load and an acquire fence, uniform data is read through the scalar
//             cache.
// trigger:    Data at an address that is the same for the whole wave, to which the compiler sees no
//             store.
// evidence:   `result` is read by s_load, and no acquire invalidates the scalar cache. Up to clang
//             22, the atomic load prevents that.
// workaround: Read the data with a relaxed atomic load.
// tried-with: -DWORKAROUND
// report:     https://github.com/llvm/llvm-project/pull/219991
// seen-in:    clang 23 to 24
// targets:    gfx90a gfx*
// audit:      scalar-load:after-load
// shows:      machine code
//   lacks:    (global|flat)_load_(dwordx2|b64)
__device__ int arrived;
__device__ long result;

__global__ void read(long* __restrict__ out) {
  out[1] = __hip_atomic_load(&arrived, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "agent");
#ifdef WORKAROUND
  *out = __hip_atomic_load(&result, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
#else
  *out = result;
#endif
}

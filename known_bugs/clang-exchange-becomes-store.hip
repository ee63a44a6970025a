// summary:    A relaxed or release exchange whose result is unused becomes a store.
// trigger:    An exchange within a release sequence.
// evidence:   The IR has `store atomic`, which ends a release sequence where an exchange would not.
// workaround: Use acq_rel.
// tried-with: -DWORKAROUND
// report:     https://github.com/llvm/llvm-project/issues/60418
// seen-in:    clang 15
// fixed-in:   clang 18.1
// targets:    gfx90a *
// shows:      IR
//   has:      store atomic
__global__ void set(int* cell) {
#ifdef WORKAROUND
  __hip_atomic_exchange(cell, 1, __ATOMIC_ACQ_REL, __HIP_MEMORY_SCOPE_AGENT);
#else
  __hip_atomic_exchange(cell, 1, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
#endif
}

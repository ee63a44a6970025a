// summary:    A compare-exchange with an invalid failure order gets no warning.
// trigger:    A failure order of release or acq_rel.
// evidence:   The call compiles in silence.
// workaround: None is known.
// report:     https://github.com/llvm/llvm-project/pull/74959
// seen-in:    clang 15
// fixed-in:   clang 18.1
// targets:    gfx90a gfx*
// shows:      diagnostics
//   lacks:    (warning|error):
inline __device__ bool swap(int* cell, int expected) {
  return __hip_atomic_compare_exchange_strong(cell, &expected, 1, __ATOMIC_SEQ_CST,
                                              __ATOMIC_RELEASE, __HIP_MEMORY_SCOPE_AGENT);
}

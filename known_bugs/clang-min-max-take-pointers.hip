// summary:    __hip_atomic_fetch_min and fetch_max accept a pointer.
// trigger:    A cell that holds a pointer, and an integer operand.
// evidence:   The arguments are checked like those of fetch_add, so the call compiles.
// workaround: None is known.
// report:     None was looked for.
// seen-in:    clang 15
// fixed-in:   clang 18.1
// targets:    gfx90a gfx*
// shows:      diagnostics
//   lacks:    error:
inline __device__ void lower(int** cell) {
  __hip_atomic_fetch_min(cell, 1L, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}

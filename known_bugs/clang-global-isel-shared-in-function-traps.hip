// summary:    With GlobalISel, a function that is always given the same __shared__ address traps.
// trigger:    A function that is not inlined, into which the optimizer moves the address of a
//             __shared__ variable as a constant.
// evidence:   clang warns of a "local memory global used by non-kernel function", and emits `s_trap
//             2` in place of the access. SelectionDAG compiles the same kernel.
// danger:     a trap
// workaround: Leave GlobalISel off.
// tried-with: -mllvm -global-isel=0
// report:     None was found.
// seen-in:    clang 19 to 24
// targets:    gfx942 gfx90a gfx*
// needs:      -mllvm -global-isel
// shows:      machine code
//   has:      s_trap 2
static __device__ __noinline__ int count(int* cell) {
  return __hip_atomic_fetch_add(cell, 1, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
}

__global__ void enter(int* out) {
  __shared__ int cells[64];
  cells[__builtin_amdgcn_workitem_id_x()] = 0;
  *out = count(cells + 3);
}

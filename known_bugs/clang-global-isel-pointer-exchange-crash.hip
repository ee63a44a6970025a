// summary:    GlobalISel crashes on an exchange of a pointer.
// trigger:    A cell that holds a generic pointer.
// evidence:   The legalizer has no rule for a G_ATOMICRMW_XCHG of type p0. SelectionDAG compiles
//             the same kernel.
// workaround: Leave GlobalISel off.
// tried-with: -mllvm -global-isel=0
// report:     None was found.
// seen-in:    clang 23 to 24
// targets:    gfx942 gfx90a gfx*
// needs:      -mllvm -global-isel
// shows:      crash
//   has:      \(p0\) = G_ATOMICRMW_XCHG
__global__ void swap(int** cell, int* value, int** out) {
  *out = __atomic_exchange_n(cell, value, __ATOMIC_RELAXED);
}

// summary:    A relaxed or acquire read-modify-write that changes nothing becomes a load.
// trigger:    A constant operand that leaves the cell as it is, as in fetch_or(p, 0).
// evidence:   The code has a load and no atomic instruction. A load need not read the latest value.
// workaround: Use acq_rel.
// tried-with: -DWORKAROUND
// report:     https://github.com/llvm/llvm-project/pull/218377
// seen-in:    clang 15 to 23
// fixed-in:   clang 24.1
// targets:    gfx90a gfx*
// shows:      machine code
//   lacks:    _atomic_
__global__ void peek(int* cells, int* out) {
  int* cell = cells + __builtin_amdgcn_workitem_id_x();
#ifdef WORKAROUND
  *out = __hip_atomic_fetch_or(cell, 0, __ATOMIC_ACQ_REL, __HIP_MEMORY_SCOPE_AGENT);
#else
  *out = __hip_atomic_fetch_or(cell, 0, __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_AGENT);
#endif
}

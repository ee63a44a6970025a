// summary:    The back end crashes on an 8-bit read-modify-write with a uniform address and
//             operand.
// trigger:    An 8-bit cell at the same address for the whole wave, with a result that is used.
// evidence:   The atomic optimizer rewrites the call into operations on a type that the back end
//             cannot promote.
// workaround: Turn the atomic optimizer off.
// tried-with: -mllvm -amdgpu-atomic-optimizer-strategy=None
// report:     https://github.com/llvm/llvm-project/pull/128388
// seen-in:    clang 19 to 20
// fixed-in:   clang 21.1
// targets:    gfx90a gfx*
// shows:      crash
//   has:      Do not know how to promote this operator
__global__ void add(char* cell, char value, char* out) {
  out[__builtin_amdgcn_workitem_id_x()] =
      __hip_atomic_fetch_add(cell, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}

// summary:    The back end crashes on an 8-bit or 16-bit read-modify-write with a uniform address.
// trigger:    A cell at the same address for the whole wave.
// evidence:   The atomic optimizer rewrites the call into lane operations on a type that is
//             narrower than a register. Instruction selection then divides by zero, or cannot
//             select a `bitcast` to i16.
// workaround: Turn the atomic optimizer off.
// tried-with: -mllvm -amdgpu-atomic-optimizer-strategy=None
// report:     None was looked for.
// seen-in:    clang 18
// fixed-in:   clang 19.1
// targets:    gfx942 gfx90a gfx*
// shows:      crash
//   has:      Running pass 'AMDGPU DAG->DAG Pattern Instruction Selection'
//   has:      exit code 136|Floating point exception
// shows:      crash
//   has:      Cannot select: .*i16 = bitcast
__global__ void add(short* cell, short value, short* out) {
  out[__builtin_amdgcn_workitem_id_x()] =
      __hip_atomic_fetch_add(cell, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}

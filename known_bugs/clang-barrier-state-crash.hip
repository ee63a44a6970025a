// summary:    The back end crashes on a query of a barrier's state.
// trigger:    __builtin_amdgcn_s_get_barrier_state with a constant, such as one whose result is
//             unused.
// evidence:   Instruction selection ends in a segmentation fault.
// workaround: None is known.
// report:     None was looked for.
// seen-in:    clang 19
// fixed-in:   clang 20.1
// targets:    gfx1201 gfx12*
// shows:      crash
//   has:      Running pass 'AMDGPU DAG->DAG Pattern Instruction Selection'
//   has:      exit code 139|Segmentation fault|due to signal
#if __has_builtin(__builtin_amdgcn_s_get_barrier_state)
__global__ void ask() {
  __builtin_amdgcn_s_get_barrier_state(-1);
}
#endif

// summary:    In CUDA, a read-modify-write loses its order and scope.
// trigger:    Any read-modify-write builtin but compare-exchange and nand.
// evidence:   The PTX has a bare `atom.add`, which is relaxed and of the GPU's scope. On an H100, a
//             third of the readers that acquire a flag in this way read a stale payload.
// workaround: None is known.
// report:     https://github.com/llvm/llvm-project/pull/179553
// seen-in:    clang 15 to 22
// fixed-in:   clang 23.1
// targets:    sm_70 sm_*
// shows:      machine code
//   has:      (atom|red)(\.global)?\.add
__global__ void count(int* cell, int* out) {
  *out = __hip_atomic_fetch_add(cell, 1, __ATOMIC_ACQ_REL, __HIP_MEMORY_SCOPE_SYSTEM);
}

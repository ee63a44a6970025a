// summary:    __builtin_amdgcn_fence with a relaxed or consume order crashes the front end.
// trigger:    An order that a fence cannot have.
// evidence:   clang only warns of the order, and goes on to generate code for a call that it has
//             found invalid. That mostly ends in a segmentation fault.
// workaround: None is known.
// report:     https://github.com/llvm/llvm-project/issues/184825
// seen-in:    clang 15 to 24
// targets:    gfx90a gfx*
// shows:      diagnostics
//   lacks:    error:
//   has:      warning: memory order argument
//   lacks:    error:
// shows:      crash
//   has:      LLVM IR generation
inline __device__ void fence() {
  __builtin_amdgcn_fence(__ATOMIC_RELAXED, "workgroup");
}

__global__ void call() {
  fence();
}

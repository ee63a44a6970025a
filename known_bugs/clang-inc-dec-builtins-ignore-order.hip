// summary:    __builtin_amdgcn_atomic_inc32 and its like are relaxed, whatever their order.
// trigger:    Any order but relaxed.
// evidence:   The order is an argument of the intrinsic llvm.amdgcn.atomic.inc, which the back end
//             does not read. No wait, write-back or invalidate stands around the instruction.
// workaround: None is known.
// report:     https://reviews.llvm.org/D137361
// seen-in:    clang 15
// fixed-in:   clang 18.1
// targets:    gfx90a gfx*
// shows:      IR
//   has:      call .*@llvm\.amdgcn\.atomic\.inc
__global__ void count(unsigned* cell) {
  __builtin_amdgcn_atomic_inc32(cell, 9, __ATOMIC_SEQ_CST, "");
}

// summary:    __builtin_amdgcn_s_barrier_signal_isfirst gives any result in a block of one wave.
// trigger:    A block that has no more threads than a wave.
// evidence:   The hardware then ignores the instruction, and leaves SCC as it was. Nothing sets SCC
//             before it.
// workaround: None is known.
// report:     https://github.com/llvm/llvm-project/pull/143634
// seen-in:    clang 18 to 20
// fixed-in:   clang 21.1
// targets:    gfx1201 gfx12*
// shows:      machine code
//   lacks:    s_cmp_
//   has:      s_barrier_signal_isfirst
__global__ void arrive() {
  int choice = __builtin_amdgcn_s_barrier_signal_isfirst(-1) ? 5 : 9;
  __builtin_amdgcn_s_barrier_wait(-1);
  asm volatile("" : : "s"(choice));
}

// summary:    Nothing waits for the result of __builtin_amdgcn_s_barrier_signal_isfirst.
// trigger:    A use of the result before the wave waits at the barrier.
// evidence:   The instruction writes SCC late, and counts in KMcnt. `s_cselect` reads SCC with no
//             `s_wait_kmcnt` before it.
// workaround: None is known.
// report:     https://github.com/llvm/llvm-project/pull/157843
// seen-in:    clang 18 to 21
// fixed-in:   clang 22.1
// targets:    gfx1201 gfx12*
// shows:      machine code
//   has:      s_barrier_signal_isfirst
//   lacks:    s_wait_kmcnt 0x0|s_barrier_wait
//   has:      s_cselect|s_cbranch_scc
__global__ void arrive() {
  int choice = __builtin_amdgcn_s_barrier_signal_isfirst(-1) ? 5 : 9;
  asm volatile("" : : "s"(choice));
  __builtin_amdgcn_s_barrier_wait(-1);
}

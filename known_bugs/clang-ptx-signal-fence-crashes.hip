// summary:    In CUDA, the back end gives up on __atomic_signal_fence.
// trigger:    Any call of it.
// evidence:   The back end has no fence of single-thread scope, where it needs no instruction at
//             all.
// workaround: Use `asm volatile("" ::: "memory")`.
// tried-with: -DWORKAROUND
// report:     https://github.com/llvm/llvm-project/pull/185883
// seen-in:    clang 20 to 22
// fixed-in:   clang 23.1
// targets:    sm_70 sm_*
// shows:      crash
//   has:      error in backend: (Unsupported scope|NVPTX backend does not support syncscope)
__global__ void fence() {
#ifdef WORKAROUND
  asm volatile("" ::: "memory");
#else
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
#endif
}

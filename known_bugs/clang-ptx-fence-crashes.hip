// summary:    In CUDA, the back end cannot select any fence.
// trigger:    __atomic_thread_fence or __atomic_signal_fence.
// evidence:   The back end has no pattern for LLVM's fence instruction.
// workaround: Call __threadfence_system(), which is __nvvm_membar_sys().
// tried-with: -DWORKAROUND
// report:     None was looked for.
// seen-in:    clang 15 to 19
// fixed-in:   clang 20.1
// targets:    sm_70 sm_*
// shows:      crash
//   has:      Cannot select: .*AtomicFence
__global__ void fence() {
#ifdef WORKAROUND
  __nvvm_membar_sys();
#else
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
#endif
}

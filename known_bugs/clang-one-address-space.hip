// summary:    An acquire or release orders only the address space of its own cell.
// trigger:    A payload in shared memory and a flag in global memory, or the reverse, with any
//             order but seq_cst.
// evidence:   The IR has OpenCL's scope, such as syncscope("agent-one-as"). So nothing waits
//             between a ds_write and the global_store of a release.
// workaround: Use seq_cst.
// tried-with: -DWORKAROUND
// report:     https://github.com/llvm/llvm-project/pull/120095
// seen-in:    clang 15 to 19
// fixed-in:   clang 20.1
// targets:    gfx90a gfx*
// shows:      IR
//   has:      store atomic .*one-as
__global__ void raise(int* flag) {
#ifdef WORKAROUND
  __hip_atomic_store(flag, 1, __ATOMIC_SEQ_CST, __HIP_MEMORY_SCOPE_AGENT);
#else
  __hip_atomic_store(flag, 1, __ATOMIC_RELEASE, __HIP_MEMORY_SCOPE_AGENT);
#endif
}

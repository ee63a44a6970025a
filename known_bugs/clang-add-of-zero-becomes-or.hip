// summary:    A system-scope addition of zero becomes an or, which PCIe does not carry.
// trigger:    fetch_add(p, 0) on memory across PCIe.
// evidence:   The code has global_atomic_or.
// workaround: None is known.
// report:     https://github.com/llvm/llvm-project/pull/87533
// seen-in:    clang 15
// fixed-in:   clang 19.1
// targets:    gfx90a gfx*
// shows:      machine code
//   has:      _atomic_or
__global__ void peek(int* cells, int* out) {
#if __has_cpp_attribute(clang::atomic)
  [[clang::atomic(fine_grained_memory, remote_memory)]]
#endif
  {
    *out = __hip_atomic_fetch_add(cells + __builtin_amdgcn_workitem_id_x(), 0, __ATOMIC_SEQ_CST,
                                  __HIP_MEMORY_SCOPE_SYSTEM);
  }
}

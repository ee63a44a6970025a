// summary:    On gfx1250, nothing waits before a release's write-back, or after an acquire's
//             invalidate.
// trigger:    A release or acquire at agent or system scope.
// evidence:   No s_wait_storecnt stands between a store and global_wb, and no s_wait_loadcnt
//             between global_inv and a load.
// workaround: None is known.
// report:     https://github.com/llvm/llvm-project/pull/175865
// seen-in:    clang 21 to 22
// fixed-in:   clang 23.1
// targets:    gfx1250 gfx125*
// audit:      wait-before-write-back invalidate-wait
// shows:      machine code
//   has:      _store_b8
//   lacks:    s_wait_storecnt
//   has:      global_wb
// shows:      machine code
//   has:      global_inv
//   lacks:    s_wait_loadcnt
//   has:      _load_[ui]8
__global__ void pass_on(char* data, int* flag) {
  data += __builtin_amdgcn_workitem_id_x();
  *data = 1;
  __hip_atomic_exchange(flag, 1, __ATOMIC_ACQ_REL, __HIP_MEMORY_SCOPE_SYSTEM);
  data[64] = data[128];
}

// summary:    On gfx12, a release does not wait for its cache write-back.
// trigger:    A release at system scope, with no store outstanding.
// evidence:   No s_wait_storecnt stands between global_wb and the flag's store.
// workaround: None is known.
// report:     https://github.com/llvm/llvm-project/pull/135340
// seen-in:    clang 19 to 20
// fixed-in:   clang 21.1
// targets:    gfx1201 gfx12*
// audit:      write-back-wait
// shows:      machine code
//   has:      global_wb
//   lacks:    s_wait_storecnt
//   has:      (global|flat)_store
__global__ void raise(int* flag) {
  __hip_atomic_store(flag, 1, __ATOMIC_RELEASE, __HIP_MEMORY_SCOPE_SYSTEM);
}

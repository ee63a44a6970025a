// summary:    A release does not wait for its cache write-back.
// trigger:    A release at system scope, or on gfx942 and gfx950 at agent scope, with no vector
//             memory access outstanding.
// evidence:   No vmcnt(0) stands between buffer_wbl2 and the flag's store, so another XCD or GPU
//             can read the flag and then a stale payload.
// workaround: Put a release fence and `asm volatile("s_waitcnt vmcnt(0)" ::: "memory")` before a
//             relaxed store.
// tried-with: -DWORKAROUND
// report:     https://github.com/llvm/llvm-project/pull/178316
// seen-in:    clang 19 to 22
// fixed-in:   clang 23.1
// targets:    gfx942 gfx90a gfx9*
// audit:      write-back-wait
// shows:      machine code
//   has:      buffer_wbl2
//   lacks:    vmcnt\(0\)
//   has:      (global|flat)_store
__global__ void raise(int* flag) {
#ifdef WORKAROUND
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "");
  asm volatile("s_waitcnt vmcnt(0)" ::: "memory");
  __hip_atomic_store(flag, 1, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_SYSTEM);
#else
  __hip_atomic_store(flag, 1, __ATOMIC_RELEASE, __HIP_MEMORY_SCOPE_SYSTEM);
#endif
}

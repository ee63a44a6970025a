// summary:    On gfx12, a release fence for shared memory alone does not wait for it.
// trigger:    __builtin_amdgcn_fence with the mask "local".
// evidence:   No s_wait_dscnt stands between the payload's ds_store and the flag's store.
// workaround: Leave the mask out.
// tried-with: -DWORKAROUND
// report:     https://github.com/llvm/llvm-project/pull/159282
// seen-in:    clang 19 to 21
// fixed-in:   clang 22.1
// targets:    gfx1201 gfx12*
// audit:      release-wait:masked
// shows:      machine code
//   has:      ds_store_b8
//   lacks:    dscnt
//   has:      (global|flat)_store_b32
__global__ void send(__attribute__((address_space(3))) char* data, int* flag) {
  *data = 1;
#ifdef WORKAROUND
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
#else
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup", "local");
#endif
  __hip_atomic_store(flag, 1, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
}

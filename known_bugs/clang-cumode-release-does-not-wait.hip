// summary:    With -mcumode, a workgroup's release does not wait for earlier global accesses.
// trigger:    A release or __syncthreads at workgroup scope, after which another wave releases the
//             data to a wider scope.
// evidence:   No wait stands between the payload's store and the flag's.
// workaround: Leave CU mode.
// tried-with: -mno-cumode
// report:     https://github.com/llvm/llvm-project/pull/161638
// seen-in:    clang 15 to 21
// fixed-in:   clang 22.1
// targets:    gfx1030 gfx1*
// needs:      -mcumode
// audit:      release-wait:cumode
// shows:      machine code
//   has:      (global|flat)_store_(byte|b8)
//   lacks:    s_waitcnt_vscnt|s_wait_storecnt
//   has:      (global|flat)_store_(dword|b32)
__global__ void send(char* data, int* flag) {
  *data = 1;
  __hip_atomic_store(flag, 1, __ATOMIC_RELEASE, __HIP_MEMORY_SCOPE_WORKGROUP);
}

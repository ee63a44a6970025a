// summary:    A release or a barrier at the top of a loop does not wait for the trip before.
// trigger:    A loop that starts with __syncthreads() or a release and ends in a store, and before
//             which no access of that kind is outstanding.
// evidence:   The wait is deleted as needless when the loop's header is first visited, before the
//             back edge has been seen. `ds_write_b32` is then followed by `s_barrier`, with no
//             wait on the way.
// workaround: Put a release fence after the store, at the end of the loop.
// tried-with: -DWORKAROUND
// report:     https://github.com/llvm/llvm-project/pull/220357
// seen-in:    clang 18 to 23
// fixed-in:   clang 24.1
// targets:    gfx942 gfx90a gfx1201 gfx*
// audit:      release-wait:previous-trip acquire-wait:previous-trip invalidate:previous-trip
// shows:      machine code
//   has:      Loop Header
//   lacks:    lgkmcnt\(0\)|dscnt 0x0
//   has:      s_barrier
//   has:      ds_(write|store)_b32
//   lacks:    lgkmcnt\(0\)|dscnt 0x0
//   has:      s_cbranch
// shows:      machine code
//   has:      ^_Z.*take_turns
//   has:      Loop Header
//   lacks:    loadcnt(_dscnt)? 0x0
//   has:      global_store_b32 .*scope:
//   has:      global_atomic_swap
//   lacks:    loadcnt(_dscnt)? 0x0
//   has:      s_cbranch
__global__ void pass_on(int* out, int rounds) {
  __shared__ int tile[2][128];
  int thread = __builtin_amdgcn_workitem_id_x();
  int value = 0;
#pragma nounroll
  for (int round = 0; round < rounds; ++round) {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    __builtin_amdgcn_s_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
    int passed = tile[round & 1][thread ^ 64];
    value = round == 0 ? thread : passed + 1;
    tile[~round & 1][thread] = value;
#ifdef WORKAROUND
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
#endif
  }
  out[thread] = value;
}

// For gfx12, clang 20 and earlier keep the wait above, and lose this one.
__global__ void take_turns(int* flags, int* cells, int rounds) {
  int thread = __builtin_amdgcn_workitem_id_x();
  int held = 0;
#pragma nounroll
  for (int round = 0; round < rounds; ++round) {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    __atomic_store_n(&flags[thread], round, __ATOMIC_RELAXED);
    held = __atomic_exchange_n(&cells[thread], held, __ATOMIC_RELAXED);
#ifdef WORKAROUND
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
#endif
  }
  cells[thread] = held;
}

// summary:    A release at the top of a loop keeps only the part of its wait that the first trip
//             needs.
// trigger:    A release that starts a loop, which ends in a store to shared memory. On the first
//             trip it waits only for its write-back, or on gfx10 and gfx11 for an earlier load.
// evidence:   When the loop's header is first visited, `vmcnt(0) lgkmcnt(0)` is cut down to
//             `vmcnt(0)`. The fix of clang-wait-lost-at-top-of-loop keeps only a wait that would
//             have been deleted whole.
// workaround: Put a release fence after the store, at the end of the loop.
// tried-with: -DWORKAROUND
// report:     None was found. https://github.com/llvm/llvm-project/pull/220357 is related.
// seen-in:    clang 23 to 24
// targets:    gfx942 gfx90a gfx*
// audit:      release-wait:previous-trip
// shows:      machine code
//   has:      Loop Header
//   lacks:    lgkmcnt\(0\)|dscnt 0x0
//   has:      s_waitcnt vmcnt\(0\)$|s_wait_storecnt 0x0
//   lacks:    lgkmcnt\(0\)|dscnt 0x0
//   has:      s_barrier
//   has:      ds_(write|store)_b32
//   lacks:    lgkmcnt\(0\)|dscnt 0x0
//   has:      s_cbranch
__global__ void pass_on(int* out, int rounds) {
  __shared__ int tile[2][128];
  int thread = __builtin_amdgcn_workitem_id_x();
  int value = 0;
  // So that the arguments have arrived before the loop.
  asm volatile("" : "+s"(out), "+s"(rounds));
#pragma nounroll
  for (int round = 0; round < rounds; ++round) {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "");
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

// For gfx10 and gfx11, which have no write-back.
__global__ void add_up(int* data, int rounds) {
  __shared__ int tile[2][128];
  int thread = __builtin_amdgcn_workitem_id_x();
  int first = data[thread];
  int value = 0;
#pragma nounroll
  for (int round = 0; round < rounds; ++round) {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    __builtin_amdgcn_s_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
    value += tile[round & 1][thread ^ 64];
    tile[~round & 1][thread] = value;
#ifdef WORKAROUND
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
#endif
  }
  data[thread] = first + value;
}

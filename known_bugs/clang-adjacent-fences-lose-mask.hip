// summary:    Of two adjacent fences that differ only in their address spaces, the first is
//             dropped.
// trigger:    Two calls of __builtin_amdgcn_fence in a row with one order and scope and different
//             masks, as inlining can bring about.
// evidence:   InstCombine takes the fences for identical, since it ignores their !mmra metadata,
//             and keeps only the one for shared memory. On gfx942 the payload's store and the
//             flag's then have no write-back or wait between them.
// workaround: Use one fence without a mask.
// tried-with: -DWORKAROUND
// report:     None was found.
// seen-in:    clang 19 to 24
// targets:    gfx942 gfx90a gfx*
// shows:      IR
//   lacks:    fence
//   has:      fence .*!mmra
//   lacks:    fence
__global__ void send(int* data, int* flag) {
  *data = 42;
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "agent");
#if !defined(WORKAROUND) && __clang_major__ >= 19
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "agent", "local");
#endif
  __hip_atomic_store(flag, 1, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}

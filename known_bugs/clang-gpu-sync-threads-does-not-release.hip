// summary:    __gpu_sync_threads() of clang's <gpuintrin.h> does not release.
// trigger:    Any store before it that another wave reads after it.
// evidence:   The header has the barrier and then a fence, and no fence before the barrier. So
//             nothing waits for a store to shared memory before `s_barrier`.
// workaround: Put a release fence before the call, or use __syncthreads().
// tried-with: -DWORKAROUND
// report:     https://github.com/ROCm/clr/issues/174 points out the order. No fix was found.
// seen-in:    clang 20 to 24
// targets:    gfx942 gfx*
// shows:      IR
//   lacks:    ^ *fence
//   has:      call void @llvm.amdgcn.s.barrier
#if __has_include(<gpuintrin.h>)
#include <gpuintrin.h>

__global__ void meet() {
#ifdef WORKAROUND
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
#endif
  __gpu_sync_threads();
}
#endif

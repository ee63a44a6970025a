// summary:    After this_grid().sync(), a thread can read stale data.
// trigger:    Data that another block wrote before the sync, and that this block has in its cache.
// evidence:   __ockl_grid_sync in the device libraries has one fence of agent scope, before its
//             barrier. ROCm 7.0.2's has no acquire after the barrier either, and 7.2.4's has one.
//             Those libraries come with the compiler, so the fix needs a recent clang too.
// workaround: Call __threadfence() after the sync.
// tried-with: -DWORKAROUND
// report:     https://github.com/ROCm/legacy-rocm-build/issues/1645 may be the same bug.
// seen-in:    HIP 5.2 to 6.4
// fixed-in:   HIP 7.2, clang 22.0
// targets:    gfx90a gfx*
// with:       -O2
// shows:      IR
//   lacks:    fence syncscope\("agent
//   has:      fence syncscope\("agent
//   lacks:    fence syncscope\("agent
#include <hip/hip_runtime.h>
// The runtime's header has to come first.
#include <hip/hip_cooperative_groups.h>

__global__ void pass_on(int* data) {
  cooperative_groups::this_grid().sync();
#ifdef WORKAROUND
  __threadfence();
#endif
  data[threadIdx.x] = data[threadIdx.x + 64];
}

// summary:    this_multi_grid().sync() has no acquire, so a thread can read stale data after it.
// trigger:    Data that another block or GPU wrote before the sync, and that this block has in its
//             cache.
// evidence:   __ockl_multi_grid_sync in the device libraries has one fence, before its first
//             barrier. The atomics between the barriers are relaxed.
// workaround: Call __threadfence_system() after the sync.
// tried-with: -DWORKAROUND
// report:     None was found.
// seen-in:    HIP 5.2 to 7.2
// targets:    gfx90a gfx*
// with:       -O2
// shows:      IR
//   has:      call .*@llvm.amdgcn.s.barrier
//   lacks:    fence (acquire|acq_rel|seq_cst)
//   has:      store i32 42
// shows:      IR
//   has:      call .*@__ockl_multi_grid_sync
//   lacks:    fence (acquire|acq_rel|seq_cst)
//   has:      store i32 42
//   has:      ^define .*@__ockl_multi_grid_sync
//   has:      call .*@llvm.amdgcn.s.barrier
//   lacks:    fence (acquire|acq_rel|seq_cst)
//   has:      ret void
#include <hip/hip_runtime.h>
// The runtime's header has to come first.
#include <hip/hip_cooperative_groups.h>

__global__ void pass_on(int* data) {
  cooperative_groups::this_multi_grid().sync();
#ifdef WORKAROUND
  __threadfence_system();
#endif
  data[data[threadIdx.x]] = 42;
}

// summary:    A release is lost where its block is merged with a relaxed twin.
// trigger:    Two arms of a uniform branch that differ only in the order of an atomic store, with
//             another store right before it. Whether they are merged so late depends on the layout
//             of the blocks.
// evidence:   Adjacent stores become a BUNDLE. When block placement then merges the two arms, it
//             joins the memory operands of the bundles, but not those of the stores within, which
//             carry the order. The memory legalizer runs later, finds only the relaxed store, and
//             emits no write-back and no wait.
// workaround: Compile with -mllvm -enable-tail-merge=false.
// tried-with: -mllvm -enable-tail-merge=false
// report:     None was found. https://github.com/llvm/llvm-project/pull/199892 is related.
// seen-in:    clang 24
// targets:    gfx942 gfx90a gfx94? gfx950 gfx9-4-generic gfx1*
// audit:      write-back:merged
// shows:      machine code
//   lacks:    buffer_wbl2|global_wb|s_waitcnt_vscnt
template <int order>
__device__ __attribute__((always_inline)) void send(int* cell, int value, bool stop) {
  cell[16] = value;
  __hip_atomic_store(cell, value, order, __HIP_MEMORY_SCOPE_SYSTEM);
  if (!stop) __hip_atomic_load(cell, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_SYSTEM);
}

__global__ void choose(int* cells, int mode, bool stop, int rounds) {
  int lane = __builtin_amdgcn_workitem_id_x();
  int* cell = cells + 64 * lane;
#pragma nounroll
  for (int i = 0; i < rounds; ++i) {
    if (mode == 1) send<__ATOMIC_RELAXED>(cell, lane, stop);
    if (mode == 2) send<__ATOMIC_RELEASE>(cell, lane, stop);
    if (mode == 3 || mode == 5) cell[3] = lane;
    __hip_atomic_store(cell + 2, i, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
  }
}

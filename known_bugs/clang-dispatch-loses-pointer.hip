// summary:    After a branch among address spaces, a generic pointer is wrong on some paths.
// trigger:    A uniform switch within a divergent loop, whose default arm only casts a global
//             pointer to a generic one.
// evidence:   The IR is right. The structurizer hoists the cast out of its arm, and then gives the
//             phi the global pointer on only one of the paths to that arm. With mode 2,
//             flat_atomic_add gets the shared pointer, or in other kernels an undefined one.
// danger:     a memory fault or a hang
// workaround: None is known.
// report:     https://github.com/llvm/llvm-project/pull/183792 looks like it.
// seen-in:    clang 22
// fixed-in:   clang 23.1
// targets:    gfx90a gfx*
// with:       -fno-discard-value-names -mllvm -print-before=si-annotate-control-flow
// shows:      log
//   has:      phi ptr \[ %[^ ]+, %LeafBlock[0-9]* \], \[ %[^ ]+, %Flow
__device__ int add(int* cell) {
  return __hip_atomic_fetch_add(cell, 1, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}

__global__ void dispatch(int* cells, int* counts, int mode) {
  __shared__ int slots[64];
  int lane = __builtin_amdgcn_workitem_id_x();
  int count = counts[lane];
  for (int i = 0; i < count; ++i) {
    counts[64 * i + lane] = mode == 0   ? add(&cells[lane])
                            : mode == 1 ? add(&slots[lane])
                                        : add(mode == 3 ? &slots[lane] : &cells[lane]);
  }
}

// summary:    The __sync builtins are not volatile on a volatile cell.
// trigger:    Any __sync builtin that is given a pointer to volatile.
// evidence:   The `atomicrmw` has no `volatile`, which that of __atomic_fetch_add has. The
//             optimizer is then free to merge the atomics of a wave's lanes.
// workaround: Use the __atomic builtins.
// tried-with: -DWORKAROUND
// report:     None was found. https://github.com/llvm/llvm-project/issues/198312 is related.
// seen-in:    clang 15 to 24
// targets:    gfx90a *
// shows:      IR
//   has:      atomicrmw add
__global__ void count(volatile int* cell, int* out) {
#ifdef WORKAROUND
  *out = __atomic_fetch_add(cell, 1, __ATOMIC_SEQ_CST);
#else
  *out = __sync_fetch_and_add(cell, 1);
#endif
}

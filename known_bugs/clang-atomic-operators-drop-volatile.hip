// summary:    The operators of a volatile _Atomic type are not volatile.
// trigger:    +=, ++ or another operator that has an atomic instruction of its own.
// evidence:   The `atomicrmw` has no `volatile`, which that of __c11_atomic_fetch_add has. The
//             optimizer is then free to merge the atomics of a wave's lanes.
// workaround: Use the __c11_atomic builtins.
// tried-with: -DWORKAROUND
// report:     None was found.
// seen-in:    clang 15 to 24
// targets:    gfx90a *
// shows:      IR
//   has:      atomicrmw add
__global__ void count(volatile _Atomic int* cell, int* out) {
#ifdef WORKAROUND
  *out = __c11_atomic_fetch_add(cell, 1, __ATOMIC_SEQ_CST);
#else
  *out = (*cell)++;
#endif
}

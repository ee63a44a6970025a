// summary:    A postfix ++ or -- on an _Atomic that needs a loop gives the value of its first try.
// trigger:    A pointer, or a floating-point type without an instruction of its own, that another
//             thread changes at the same time.
// evidence:   The result is that of the `load atomic` before the compare-exchange loop, and not
//             the value that the successful `cmpxchg` found. Two threads can get the same one.
// workaround: Use the prefix form, and undo the step.
// tried-with: -DWORKAROUND
// report:     None was found.
// seen-in:    clang 15 to 24
// targets:    gfx90a *
// shows:      IR
//   has:      phi ptr \[ (%[a-z0-9.-]+),
//   has:      cmpxchg
//   has:      store ptr $1,
__global__ void claim(_Atomic(int*)* cursor, int** mine) {
#ifdef WORKAROUND
  *mine = ++*cursor - 1;
#else
  *mine = (*cursor)++;
#endif
}

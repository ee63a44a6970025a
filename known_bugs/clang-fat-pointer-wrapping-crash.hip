// summary:    The back end gives up on a wrapping increment or decrement through a fat pointer.
// trigger:    __atomic_fetch_uinc or its relatives, on 32 or 64 bits in address space 7.
// evidence:   The pass that lowers fat pointers expects these to have become loops, and the pass
//             that makes loops takes them for native.
// workaround: Use a pointer to global memory.
// tried-with: -DWORKAROUND
// report:     None was found.
// seen-in:    clang 22 to 24
// targets:    gfx942 gfx*
// shows:      crash
//   has:      wrapping increment/decrement not supported for buffer resources
#if __has_builtin(__atomic_fetch_uinc)
#ifdef WORKAROUND
using Cell = unsigned;
#else
using Cell = __attribute__((address_space(7))) unsigned;
#endif

__global__ void advance(Cell* cursor) {
  __atomic_fetch_uinc(cursor, 15, __ATOMIC_RELAXED);
}
#endif

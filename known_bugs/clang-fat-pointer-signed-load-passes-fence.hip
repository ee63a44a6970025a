// summary:    An atomic load of a signed char or short through a fat pointer loses its acquire.
// trigger:    An acquire load on a pointer of address space 7, whose result is sign-extended.
// evidence:   The load becomes a buffer intrinsic with a fence behind it. Once the extension is
//             folded into `buffer_load_sshort`, that comes after the fence's invalidate, and so
//             later loads do not wait for it.
// workaround: Use a pointer to global memory.
// tried-with: -DWORKAROUND
// report:     None was found.
// seen-in:    clang 19 to 24
// targets:    gfx942 gfx1201 gfx*
// audit:      invalidate:buffer acquire-wait:buffer
// shows:      machine code
//   has:      buffer_(inv|gl0_inv|wbinvl1)|global_inv
//   has:      buffer_load_(sshort|i16)
#if defined(WORKAROUND) || __clang_major__ < 19  // which cannot compile a fat pointer
using Cell = short;
#else
using Cell = __attribute__((address_space(7))) short;
#endif

__global__ void take(Cell* flags, int* data) {
  int thread = __builtin_amdgcn_workitem_id_x();
  int flag = __atomic_load_n(flags + thread, __ATOMIC_ACQUIRE);
  data[thread] = flag + data[thread + 64];
}

// summary:    The back end crashes on a narrow atomic that changes nothing, through a fat pointer.
// trigger:    An 8- or 16-bit read-modify-write of zero at system scope, in address space 7.
// evidence:   The operation becomes an addition of zero without being widened to a word, and no
//             buffer instruction is that narrow.
// workaround: Hide the zero from the optimizer with an empty asm.
// tried-with: -DWORKAROUND
// report:     None was found.
// seen-in:    clang 22 to 23
// targets:    gfx942 gfx*
// shows:      crash
//   has:      Do not know how to promote this operator
// shows:      crash
//   has:      unable to legalize instruction: .*G_[SZ]EXT .*\([is](8|16)\)
#if __clang_major__ >= 19  // an earlier one cannot compile a fat pointer
__global__ void peek(__attribute__((address_space(7))) unsigned char* cell, unsigned long* out) {
  int zero = 0;
#ifdef WORKAROUND
  asm("" : "+v"(zero));
#endif
  *out = __sync_fetch_and_sub(cell, zero);
}
#endif

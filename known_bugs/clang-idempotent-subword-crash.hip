// summary:    The back end crashes on an 8- or 16-bit read-modify-write that changes nothing.
// trigger:    An addition or an or of zero at system scope. From clang 22 on, it has to stand in
//             both arms of a branch. Both instruction selectors have it.
// evidence:   The 16-bit `atomicrmw add` of zero reaches the instruction selector without having
//             been widened to a word.
// workaround: Hide the zero from the optimizer with an empty asm.
// tried-with: -DWORKAROUND
// report:     None was found.
// seen-in:    clang 19 to 23
// targets:    gfx942 gfx90a gfx*
// shows:      crash
//   has:      Cannot select: .*ch = AtomicLoadAdd<.*Constant:i(16|32)<0>
// shows:      crash
//   has:      unable to legalize instruction: .*\([is](8|16)\) = G_ATOMICRMW_ADD
__global__ void peek(short* cells, short* out, int* choices) {
  int lane = __builtin_amdgcn_workitem_id_x();
  short zero = 0;
#ifdef WORKAROUND
  asm("" : "+v"(zero));
#endif
  if (choices[lane] & 1) {
    out[lane] =
        __hip_atomic_fetch_add(cells + lane, zero, __ATOMIC_SEQ_CST, __HIP_MEMORY_SCOPE_SYSTEM);
  } else {
    out[lane + 64] =
        __hip_atomic_fetch_add(cells + lane, zero, __ATOMIC_SEQ_CST, __HIP_MEMORY_SCOPE_SYSTEM);
  }
}

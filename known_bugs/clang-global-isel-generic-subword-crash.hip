// summary:    GlobalISel gives up on an 8- or 16-bit read-modify-write through a generic pointer.
// trigger:    Any such atomic.
// evidence:   RegBankLegalize has no rule for the G_PTRMASK that aligns the pointer.
// workaround: Leave GlobalISel off.
// tried-with: -mllvm -global-isel=0
// report:     None was found.
// seen-in:    clang 23 to 24
// targets:    gfx942 gfx90a gfx*
// needs:      -mllvm -global-isel
// shows:      crash
//   has:      \(p0\) = G_PTRMASK
__global__ void add(long* addresses) {
  __hip_atomic_fetch_add((short*)addresses[__builtin_amdgcn_workitem_id_x()], short(1),
                         __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}

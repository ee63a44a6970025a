// summary:    GlobalISel crashes on a load or store of an _Atomic pointer.
// trigger:    A cell that holds a generic pointer, and is read or assigned without a builtin.
// evidence:   It "cannot select" an atomic G_LOAD or G_STORE of type p0. The builtins escape this
//             where clang turns their pointer into an integer.
// workaround: Leave GlobalISel off.
// tried-with: -mllvm -global-isel=0
// report:     None was looked for.
// seen-in:    clang 19 to 22
// fixed-in:   clang 23.1
// targets:    gfx942 gfx90a gfx*
// needs:      -mllvm -global-isel
// shows:      crash
//   has:      cannot select: .*(\(p0\) = G_LOAD|G_STORE [^ ]*\(p0\),)
__global__ void look(_Atomic(int*)* cells, int** out) {
  int lane = __builtin_amdgcn_workitem_id_x();
  out[lane] = cells[lane];
}

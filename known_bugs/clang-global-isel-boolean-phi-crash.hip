// summary:    GlobalISel crashes on the result of a loop that polls a uniform flag.
// trigger:    A loop with two exits, one of which depends on an atomic load at a uniform address.
// evidence:   It cannot select a G_PHI of booleans from two register banks.
// workaround: Leave GlobalISel off.
// tried-with: -mllvm -global-isel=0
// report:     https://github.com/llvm/llvm-project/issues/200792
// seen-in:    clang 15 to 22
// fixed-in:   clang 23.1
// targets:    gfx942 gfx90a gfx*
// needs:      -mllvm -global-isel
// shows:      crash
//   has:      cannot select: .*\(s1\) = G_PHI
__global__ void wait(int* flag, int tries, int* out) {
  bool raised = false;
  for (int i = 0; i < tries && !raised; ++i) {
    raised = __hip_atomic_load(flag, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT) > 4;
    if (!raised) out[__builtin_amdgcn_workitem_id_x()] = i;
  }
  if (raised) flag[1] = 1;
}

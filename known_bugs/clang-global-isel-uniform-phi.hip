// summary:    With GlobalISel, uniform values that meet after a divergent branch share a scalar
//             register.
// trigger:    Arms of a divergent branch that each give a variable a uniform value, such as a
//             constant or a pointer.
// evidence:   Both constants go into one scalar register, so all lanes get that of the arm which
//             ran last.
// danger:     a memory fault
// workaround: Leave GlobalISel off.
// tried-with: -mllvm -global-isel=0
// report:     https://github.com/llvm/llvm-project/pull/112863 describes the gap.
// seen-in:    clang 15 to 22
// fixed-in:   clang 23.1
// targets:    gfx942 gfx90a gfx*
// needs:      -mllvm -global-isel
// shows:      machine code
//   has:      s_movk?_[bi]32 (s[0-9]+), 0x4d2
//   has:      s_movk?_[bi]32 $1, 0x162e
// shows:      machine code
//   has:      s_movk?_[bi]32 (s[0-9]+), 0x162e
//   has:      s_movk?_[bi]32 $1, 0x4d2
__global__ void choose(int* cells, int* out) {
  int lane = __builtin_amdgcn_workitem_id_x();
  int value = 1234;
  if (cells[lane] & 1) {
    __hip_atomic_store(cells + lane, 0, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
    value = 5678;
  }
  out[lane] = value;
}

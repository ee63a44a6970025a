// summary:    GlobalISel crashes on 32-bit values that it has left without an integer type.
// trigger:    A 16-bit value that is extended and shifted into the upper half of 64 bits, among
//             others.
// evidence:   It cannot select an instruction of type s32, such as G_SHL, where it selects the same
//             of type i32.
// workaround: Leave GlobalISel off.
// tried-with: -mllvm -global-isel=0
// report:     https://github.com/llvm/llvm-project/pull/208269 and
//             https://github.com/llvm/llvm-project/pull/208270
// seen-in:    clang 23
// fixed-in:   clang 24.1
// targets:    gfx1100 gfx*
// needs:      -mllvm -global-isel
// shows:      crash
//   has:      \(s32\) = G_
__global__ void spread(long* cells, long value) {
  long* cell = cells + __builtin_amdgcn_workitem_id_x();
  short old = __hip_atomic_fetch_add(cell, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
  cell[64] = (unsigned long)unsigned(old) << 32 | (unsigned short)old;
}

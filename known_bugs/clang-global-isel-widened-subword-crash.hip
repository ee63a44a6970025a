// summary:    GlobalISel crashes on a 16-bit result that is widened to 64 bits.
// trigger:    The result of 8- or 16-bit arithmetic, in a 64-bit expression.
// evidence:   RegBankLegalize has no rule for a G_ANYEXT from i16 to i64, which the legalizer was
//             to split.
// workaround: Leave GlobalISel off.
// tried-with: -mllvm -global-isel=0
// report:     https://github.com/llvm/llvm-project/pull/205470
// seen-in:    clang 23
// fixed-in:   clang 24.1
// targets:    gfx1100 gfx*
// needs:      -mllvm -global-isel
// shows:      crash
//   has:      \(i64\) = G_ANYEXT
__global__ void widen(signed char* cells, signed char value, unsigned long* out) {
  int lane = __builtin_amdgcn_workitem_id_x();
  out[lane] = (unsigned char)__atomic_max_fetch(cells + lane, value, __ATOMIC_RELAXED);
}

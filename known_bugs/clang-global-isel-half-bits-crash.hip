// summary:    GlobalISel crashes on the bits of a _Float16 or __bf16.
// trigger:    An atomic on a 16-bit float whose operand is uniform.
// evidence:   It has no rule for a G_BITCAST between a 16-bit float and an integer.
// workaround: Leave GlobalISel off.
// tried-with: -mllvm -global-isel=0
// report:     https://github.com/llvm/llvm-project/pull/208750
// seen-in:    clang 23
// fixed-in:   clang 24.1
// targets:    gfx1100 gfx*
// needs:      -mllvm -global-isel
// shows:      crash
//   has:      \((b?f16|i16)\) = G_BITCAST
__global__ void add(_Float16* cell, short bits, short* out) {
  *out =
      __builtin_bit_cast(short, __hip_atomic_fetch_add(cell, __builtin_bit_cast(_Float16, bits),
                                                       __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT));
}

// summary:    Packing a 16-bit result above another value also ors that value into it.
// trigger:    The result of a 16-bit atomic at a uniform address, shifted above a uniform 16-bit
//             value.
// evidence:   The code has `v_or_b16 v1.h, v1.l, s2` and `v_mov_b16 v1.l, s2`, so the upper half
//             gets the lower one too.
// workaround: None is known.
// report:     https://github.com/llvm/llvm-project/pull/220843
// seen-in:    clang 23
// fixed-in:   clang 24.1
// targets:    gfx1201 gfx11* gfx12*
// shows:      machine code
//   has:      v_or_b16 (v[0-9]+)\.h, v[0-9]+\.l, (s[0-9]+)
//   has:      v_mov_b16.* $1\.l, $2
__global__ void pack(short* cell, short value, int low, unsigned long* out) {
  unsigned short old =
      __hip_atomic_fetch_add(cell, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
  out[__builtin_amdgcn_workitem_id_x()] = unsigned(old) << 16 | (unsigned short)(low + 5);
}

// summary:    With GlobalISel, a pair of bfloat16 is added as a pair of half.
// trigger:    An atomic addition of two bfloat16, such as unsafeAtomicAdd on __hip_bfloat162.
// evidence:   The code has pk_add_f16 where pk_add_bf16 is right.
// workaround: Leave GlobalISel off.
// tried-with: -mllvm -global-isel=0
// report:     https://github.com/llvm/llvm-project/pull/212814
// seen-in:    clang 23
// fixed-in:   clang 24.1
// targets:    gfx942 gfx950 gfx9-4-generic gfx12*
// needs:      -mllvm -global-isel
// shows:      machine code
//   has:      pk_add(_rtn)?_f16
using Pair = short __attribute__((ext_vector_type(2)));

__global__ void add(__attribute__((address_space(1))) Pair* cell, Pair value) {
#if __has_builtin(__builtin_amdgcn_global_atomic_fadd_v2bf16)
  __builtin_amdgcn_global_atomic_fadd_v2bf16(cell, value);
#endif
}

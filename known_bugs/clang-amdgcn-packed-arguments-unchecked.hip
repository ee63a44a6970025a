// summary:    AMDGPU's atomic builtins for pairs of 16-bit floats accept any arguments.
// trigger:    A call with arguments of the wrong type or number.
// evidence:   These builtins still have the attribute "t" in BuiltinsAMDGPU.def, which turns off
//             the check of the signature.
// workaround: None is known.
// report:     https://github.com/llvm/llvm-project/pull/158145
// seen-in:    clang 15 to 24
// targets:    gfx942 gfx90a gfx*
// shows:      diagnostics
//   lacks:    error:
#if __has_builtin(__builtin_amdgcn_global_atomic_fadd_v2f16)
inline __device__ void add() {
  __builtin_amdgcn_global_atomic_fadd_v2f16(1, 1);
}
#else
#error the target lacks the builtin
#endif

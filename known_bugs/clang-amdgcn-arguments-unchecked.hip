// summary:    AMDGPU's atomic builtins for float, double and buffers accept any arguments.
// trigger:    A call with arguments of the wrong type or number.
// evidence:   The attribute "t" in BuiltinsAMDGPU.def turns off the check of the signature, and no
//             other check takes its place. The buffer builtins had it only in 22.0.0git.
// workaround: None is known.
// report:     https://github.com/llvm/llvm-project/pull/172293
// seen-in:    clang 15 to 21
// fixed-in:   clang 22.1
// targets:    gfx90a gfx*
// shows:      diagnostics
//   lacks:    error:
inline __device__ void add() {
  __builtin_amdgcn_ds_atomic_fadd_f32(1, 1.0f);
}

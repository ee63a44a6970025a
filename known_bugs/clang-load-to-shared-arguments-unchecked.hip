// summary:    The builtins that load to shared memory accept any arguments but a wrong size.
// trigger:    A call with arguments of the wrong type or number. It can crash the compiler later.
// evidence:   The attribute "t" in BuiltinsAMDGPU.def turns off the check of the signature.
// workaround: None is known.
// report:     https://github.com/llvm/llvm-project/pull/165389
// seen-in:    clang 19 to 21
// fixed-in:   clang 22.1
// targets:    gfx942 gfx*
// shows:      diagnostics
//   lacks:    error:
#if __has_builtin(__builtin_amdgcn_global_load_lds)
inline __device__ void stage() {
  __builtin_amdgcn_global_load_lds(1, 1, 4);
}
#else
#error the target lacks the builtin
#endif

// summary:    An AMDGPU atomic builtin with too few arguments crashes the front end.
// trigger:    A call that lacks its operand.
// evidence:   Code generation reads the argument that is not there. The crash would end hipRTC's
//             process, so the suite leaves such calls out where it expects that.
// workaround: None is known.
// report:     None was looked for.
// seen-in:    clang 15 to 21
// fixed-in:   clang 22.1
// targets:    gfx90a gfx*
// shows:      crash
//   has:      LLVM IR generation
__global__ void add(float* cell) {
  __builtin_amdgcn_ds_atomic_fadd_f32(cell);
}

// summary:    __builtin_amdgcn_flat_atomic_* on a global pointer makes a negative offset positive.
// trigger:    A kernel's pointer argument, less a constant.
// evidence:   The code has `flat_atomic_add_f64 ... offset:63136`, and flat offsets have no sign.
// danger:     a memory fault
// workaround: None is known.
// report:     https://github.com/llvm/llvm-project/pull/95852
// seen-in:    clang 15
// fixed-in:   clang 19.1
// targets:    gfx90a gfx94? gfx950
// shows:      machine code
//   has:      flat_atomic_add_f64.* offset:63136
__global__ void add(double* cell, double value) {
  __builtin_amdgcn_flat_atomic_fadd_f64(cell - 300, value);
}

// IEEE 754's minima and maxima take floating-point types, and no others.
__global__ void KERNEL(float* f32, double* f64, const float* constant, int* cell) {
#if HAS_BUILTIN(ATOMIC)  // the compiler does not have this builtin
  CALL(f32, f32[1], __ATOMIC_RELAXED, SCOPE);       // valid
  CALL(f64, f64[1], __ATOMIC_SEQ_CST, SCOPE);       // valid
  CALL(cell, cell[1], __ATOMIC_RELAXED, SCOPE);     // error: only-floats
  CALL(constant, f32[1], __ATOMIC_RELAXED, SCOPE);  // error: const-address
  CALL(f32, f32[1], __ATOMIC_SEQ_CST + 1, SCOPE);   // warning: order
#endif
}

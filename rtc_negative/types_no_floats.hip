// Bitwise builtins and wrapping counters refuse floating-point types.
__global__ void KERNEL(_Float16* f16, float* f32, double* f64) {
  CALL(f16, f16[1], __ATOMIC_RELAXED, SCOPE);            // error: value-type
  CALL(f32, f32[1], __ATOMIC_RELAXED, SCOPE);            // error: value-type
  CALL((int*)f32, *(int*)f64, __ATOMIC_RELAXED, SCOPE);  // valid
  CALL(f64, f64[1], __ATOMIC_RELAXED, SCOPE);            // error: value-type
}

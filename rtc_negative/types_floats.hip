// Builtins that move or calculate take float and double.
__global__ void KERNEL(float* f32, double* f64) {
#if MUST_TAKE_FLOAT || TAKES_SCOPE  // this release is not required to accept floats here
  CALL(f32, f32[1], __ATOMIC_RELAXED, SCOPE);  // valid
  CALL(f64, f64[1], __ATOMIC_RELAXED, SCOPE);  // valid
#endif
}

// Bitwise wrappers and wrapping counters refuse float and double.
__global__ void KERNEL(float* f32, double* f64) {
  CALL(f32, f32[1]);  // error: no-overload
  CALL(f64, f64[1]);  // error: no-overload
}

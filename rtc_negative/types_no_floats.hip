// Bitwise builtins, wrapping counters and __scoped_atomic_compare_exchange_n
// refuse float and double.
__global__ void KERNEL(float* f32, double* f64) {
  CALL(f32, f32[1], __ATOMIC_RELAXED, SCOPE);            // error: value-type
  CALL((int*)f32, *(int*)f64, __ATOMIC_RELAXED, SCOPE);  // valid
  CALL(f64, f64[1], __ATOMIC_RELAXED, SCOPE);            // error: value-type
}

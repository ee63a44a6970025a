// atomicMin and atomicMax depend on the sign, so they alone take long long (ROCm/clr issue 2).
__global__ void KERNEL(long long* i64, const long long* constant) {
#if MUST_TAKE_LONG_LONG  // this release is not required to have long long atomicMin and atomicMax
  CALL(i64, i64[1]);            // valid
#endif
  CALL(constant, constant[1]);  // error: no-overload
}

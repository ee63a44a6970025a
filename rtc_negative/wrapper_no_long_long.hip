// Wrappers that do not depend on the sign have only the unsigned 64-bit forms.
__global__ void KERNEL(long long* i64) {
  CALL(i64, i64[1]);  // error: no-overload, for now
}

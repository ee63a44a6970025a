// Calls on halves that are wrong whichever half types a wrapper takes.
__global__ void KERNEL(__half* half, __half2* pair, const __half* constant_half,
                       const __half2* constant_pair) {
  CALL(constant_half, *half);  // error: no-overload
  CALL(constant_pair, *pair);  // error: no-overload
  CALL(*pair, *pair);          // error: no-overload
  CALL(half, *pair);           // error: no-overload
}

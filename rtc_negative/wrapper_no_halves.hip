// Only additions take halves.
__global__ void KERNEL(__half* half, __half2* pair) {
  CALL(half, half[1]);  // error: no-overload
  CALL(pair, pair[1]);  // error: no-overload
}

// Up to HIP 6.4, only unsafeAtomicAdd takes halves. atomicAdd gains them in HIP 7.
__global__ void KERNEL(__half* half, __half2* pair) {
  CALL(half, half[1]);  // error: no-overload, for now
  CALL(pair, pair[1]);  // error: no-overload, for now
}

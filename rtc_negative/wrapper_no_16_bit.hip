// Only atomicCAS takes a 16-bit integer.
__global__ void KERNEL(unsigned short* u16) {
  CALL(u16, u16[1]);  // error: no-overload, for now
}

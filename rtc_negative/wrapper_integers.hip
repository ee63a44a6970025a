// The integers of every wrapper from atomicAdd to atomicXor, but for atomicInc and atomicDec.
__global__ void KERNEL(int* i32, unsigned* u32, unsigned long* u64, unsigned long long* ull) {
  CALL(i32, i32[1]);  // valid
  CALL(u32, u32[1]);  // valid
  CALL(u64, u64[1]);  // valid
  CALL(ull, ull[1]);  // valid
}

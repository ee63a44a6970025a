// atomicInc and atomicDec take one type.
__global__ void KERNEL(int* i32, unsigned* u32, unsigned long* u64, unsigned long long* ull) {
  CALL(i32, i32[1]);  // error: no-overload, for now
  CALL(u32, u32[1]);  // valid
  CALL(u64, u64[1]);  // error: no-overload, for now
  CALL(ull, ull[1]);  // error: no-overload, for now
}

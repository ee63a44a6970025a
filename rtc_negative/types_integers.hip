// Every builtin takes integers of 32 and 64 bits, and none takes an incomplete type.
__global__ void KERNEL(unsigned* u32, long long* i64, unsigned long* u64, void* untyped,
                       int* cell) {
  CALL(u32, u32[1], __ATOMIC_RELAXED, SCOPE);       // valid
  CALL(i64, i64[1], __ATOMIC_RELAXED, SCOPE);       // valid
  CALL(untyped, cell[1], __ATOMIC_RELAXED, SCOPE);  // error: incomplete-type
  CALL(u64, u64[1], __ATOMIC_RELAXED, SCOPE);       // valid
}

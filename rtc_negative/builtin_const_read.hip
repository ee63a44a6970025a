// A load may read a constant.
__global__ void KERNEL(int* cell, const int* constant, const volatile int* volatile_constant,
                       int number) {
  CALL(constant, cell[1], __ATOMIC_RELAXED, SCOPE);           // valid
  CALL(*constant, cell[1], __ATOMIC_RELAXED, SCOPE);          // error: not-a-pointer
  CALL(volatile_constant, cell[1], __ATOMIC_RELAXED, SCOPE);  // valid
}

// Every builtin but a load writes, so refuses a constant.
__global__ void KERNEL(int* cell, const int* constant, const volatile int* volatile_constant,
                       short* i16) {
  CALL(constant, cell[1], __ATOMIC_RELAXED, SCOPE);                    // error: const-address
  CALL(const_cast<int*>(constant), cell[1], __ATOMIC_RELAXED, SCOPE);  // valid
  CALL(volatile_constant, cell[1], __ATOMIC_RELAXED, SCOPE);           // error: const-address
  CALL((const short*)i16, i16[1], __ATOMIC_RELAXED, SCOPE);            // error: const-address
}

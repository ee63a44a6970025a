// The C11 and OpenCL builtins take a pointer to an _Atomic type. Here CALL does not cast to one.
#pragma push_macro("ATOMIC_AT")
#undef ATOMIC_AT
#define ATOMIC_AT(at) at

__global__ void KERNEL(_Atomic int* cell, volatile _Atomic int* volatile_cell, int* plain,
                       int number) {
  CALL(cell, number, __ATOMIC_RELAXED, SCOPE);           // valid
  CALL(volatile_cell, number, __ATOMIC_RELAXED, SCOPE);  // valid
  CALL(plain, number, __ATOMIC_RELAXED, SCOPE);          // error: not-atomic
  CALL(number, number, __ATOMIC_RELAXED, SCOPE);         // error: not-a-pointer
  ATOMIC(cell);                                          // error: argument-count
}

#pragma pop_macro("ATOMIC_AT")

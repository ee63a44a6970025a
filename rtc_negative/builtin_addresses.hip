// Every __hip_atomic_* and __scoped_atomic_* builtin takes a pointer, which may be volatile.
__global__ void KERNEL(int* cell, volatile int* volatile_cell, int number, Trivial object) {
  CALL(cell, cell[1], __ATOMIC_RELAXED, SCOPE);           // valid
  CALL(number, cell[1], __ATOMIC_RELAXED, SCOPE);         // error: not-a-pointer
  CALL(1, cell[1], __ATOMIC_RELAXED, SCOPE);              // error: not-a-pointer
  CALL(volatile_cell, cell[1], __ATOMIC_RELAXED, SCOPE);  // valid
  CALL(*cell, cell[1], __ATOMIC_RELAXED, SCOPE);          // error: not-a-pointer
  CALL(object, cell[1], __ATOMIC_RELAXED, SCOPE);         // error: not-a-pointer
  CALL(nullptr, cell[1], __ATOMIC_RELAXED, SCOPE);        // error: not-a-pointer
  ATOMIC(cell);                                           // error: argument-count
  CALL(cell + number, cell[1], __ATOMIC_RELAXED, SCOPE);  // valid
}

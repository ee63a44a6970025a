// A read-modify-write takes every order, and so does a compare-exchange that succeeds.
__global__ void KERNEL(int* cell, int run_time_order) {
  CALL(cell, cell[1], __ATOMIC_RELAXED, SCOPE);      // valid
  CALL(cell, cell[1], __ATOMIC_CONSUME, SCOPE);      // valid
  CALL(cell, cell[1], __ATOMIC_ACQUIRE, SCOPE);      // valid
  CALL(cell, cell[1], __ATOMIC_RELEASE, SCOPE);      // valid
  CALL(cell, cell[1], __ATOMIC_ACQ_REL, SCOPE);      // valid
  CALL(cell, cell[1], __ATOMIC_SEQ_CST, SCOPE);      // valid
  CALL(cell, cell[1], __ATOMIC_RELAXED - 1, SCOPE);  // warning: order
  CALL(cell, cell[1], __ATOMIC_SEQ_CST + 1, SCOPE);  // warning: order
  CALL(cell, cell[1], run_time_order, SCOPE);        // valid
}

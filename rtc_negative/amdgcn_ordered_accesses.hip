// gfx1250's cooperative atomics and monitor loads take their order as a constant. Being loads or
// stores, they cannot both acquire and release. Clang 22 warns if a load's result is just dropped.
__global__ void KERNEL(CELL* cell, Trivial* object, int run_time_order) {
  (void)CALL(cell, cell[1], __ATOMIC_RELAXED, SCOPE);    // valid
  (void)CALL(cell, cell[1], __ATOMIC_SEQ_CST, SCOPE);    // valid
  (void)CALL(cell, cell[1], __ATOMIC_ACQ_REL, SCOPE);    // warning: order
  (void)CALL(cell, cell[1], run_time_order, SCOPE);      // error: not-a-constant
  (void)CALL(object, cell[1], __ATOMIC_RELAXED, SCOPE);  // error: conversion
  ATOMIC(cell);                                          // error: argument-count
}

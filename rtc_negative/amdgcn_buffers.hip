// A buffer atomic takes a resource in place of a pointer, and its cache bits as a constant.
#define RESOURCE __builtin_amdgcn_make_buffer_rsrc(cell, 0, 8, 0)

__global__ void KERNEL(CELL* cell, int number) {
#if HAS_BUILTIN(ATOMIC)  // the compiler does not have this builtin for this target
  ATOMIC(cell[1], RESOURCE, number, 0, 0);  // valid
  ATOMIC(cell[1], cell, 0, 0, 0);           // error: conversion
  ATOMIC(cell[1], RESOURCE, 0, 0, number);  // error: not-a-constant
  ATOMIC(cell[1], RESOURCE);                // error: argument-count
#endif
}

// Each of AMDGPU's builtins takes a pointer to its one type, CELL.
__global__ void KERNEL(CELL* in_global, Trivial* object, int number) {
  __shared__ CELL in_shared[2];
  CELL* cell = ONLY_SHARED ? in_shared : in_global;
#if HAS_BUILTIN(ATOMIC)  // the compiler does not have this builtin for this target
  CALL(cell, cell[1], __ATOMIC_RELAXED, SCOPE);    // valid
  CALL(object, cell[1], __ATOMIC_RELAXED, SCOPE);  // error: conversion
  CALL(number, cell[1], __ATOMIC_RELAXED, SCOPE);  // error: conversion
#if CLANG_AT_LEAST(19, 1)  // clang before 19 crashes on this, which would stop the other cases
  ATOMIC(cell);                                    // error: argument-count
#endif
#endif
}

// The scopes of __scoped_atomic_* count from 0, and from the widest.
#undef LAST_SCOPE
#ifdef __MEMORY_SCOPE_CLUSTR
#define LAST_SCOPE __MEMORY_SCOPE_CLUSTR
#else
#define LAST_SCOPE __MEMORY_SCOPE_SINGLE
#endif

__global__ void KERNEL(int* cell, int run_time_scope) {
  CALL(cell, cell[1], __ATOMIC_RELAXED, __MEMORY_SCOPE_SYSTEM - 1);  // error: scope
  CALL(cell, cell[1], __ATOMIC_RELAXED, __MEMORY_SCOPE_SYSTEM);      // valid
  CALL(cell, cell[1], __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);      // valid
  CALL(cell, cell[1], __ATOMIC_RELAXED, __MEMORY_SCOPE_WRKGRP);      // valid
  CALL(cell, cell[1], __ATOMIC_RELAXED, __MEMORY_SCOPE_WVFRNT);      // valid
  CALL(cell, cell[1], __ATOMIC_RELAXED, __MEMORY_SCOPE_SINGLE);      // valid
#if defined(__MEMORY_SCOPE_CLUSTR) || __clang_major__ > 22  // the compiler has no cluster scope
  CALL(cell, cell[1], __ATOMIC_RELAXED, __MEMORY_SCOPE_CLUSTR);      // valid
#endif
  CALL(cell, cell[1], __ATOMIC_RELAXED, LAST_SCOPE + 1);             // error: scope, for now
  CALL(cell, cell[1], __ATOMIC_RELAXED, 42);                         // error: scope
  CALL(cell, cell[1], __ATOMIC_RELAXED, run_time_scope);             // valid
}

// The scopes of __hip_atomic_* count from 1.
#undef LAST_SCOPE
#ifdef __HIP_MEMORY_SCOPE_CLUSTER
#define LAST_SCOPE __HIP_MEMORY_SCOPE_CLUSTER
#else
#define LAST_SCOPE __HIP_MEMORY_SCOPE_SYSTEM
#endif

__global__ void KERNEL(int* cell, int run_time_scope) {
  CALL(cell, cell[1], __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_SINGLETHREAD - 1);  // error: scope
  CALL(cell, cell[1], __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_SINGLETHREAD);      // valid
  CALL(cell, cell[1], __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WAVEFRONT);         // valid
  CALL(cell, cell[1], __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);         // valid
  CALL(cell, cell[1], __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);             // valid
  CALL(cell, cell[1], __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_SYSTEM);            // valid
#if defined(__HIP_MEMORY_SCOPE_CLUSTER) || __clang_major__ > 22  // the compiler has no cluster scope
  CALL(cell, cell[1], __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_CLUSTER);           // valid
#endif
  CALL(cell, cell[1], __ATOMIC_RELAXED, LAST_SCOPE + 1);                       // error: scope, for now
  CALL(cell, cell[1], __ATOMIC_RELAXED, 42);                                   // error: scope
  CALL(cell, cell[1], __ATOMIC_RELAXED, run_time_scope);                       // valid
}

// OpenCL's builtins take every scope but that of a single thread.
__global__ void KERNEL(int* cell, int run_time_scope) {
  CALL(cell, cell[1], __ATOMIC_RELAXED, __OPENCL_MEMORY_SCOPE_WORK_ITEM);        // error: scope, for now
  CALL(cell, cell[1], __ATOMIC_RELAXED, __OPENCL_MEMORY_SCOPE_SUB_GROUP);        // valid
  CALL(cell, cell[1], __ATOMIC_RELAXED, __OPENCL_MEMORY_SCOPE_WORK_GROUP);       // valid
  CALL(cell, cell[1], __ATOMIC_RELAXED, __OPENCL_MEMORY_SCOPE_ALL_SVM_DEVICES);  // valid
  CALL(cell, cell[1], __ATOMIC_RELAXED, 42);                                     // error: scope
  CALL(cell, cell[1], __ATOMIC_RELAXED, run_time_scope);                         // valid
}

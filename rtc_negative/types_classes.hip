// Builtins that only move bytes take any class that can be copied that way.
__global__ void KERNEL(Trivial* trivial, NotTriviallyCopyable* not_trivial, int** pointer) {
  CALL(trivial, trivial[1], __ATOMIC_RELAXED, SCOPE);          // valid
  CALL(not_trivial, not_trivial[1], __ATOMIC_RELAXED, SCOPE);  // error: not-trivially-copyable
  CALL(pointer, pointer[1], __ATOMIC_RELAXED, SCOPE);          // valid
}

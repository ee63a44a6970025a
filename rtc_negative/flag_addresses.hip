// __atomic_test_and_set and __atomic_clear work on the first byte of whatever they are given.
__global__ void KERNEL(bool* flag, volatile char* volatile_flag, void* untyped, int number) {
#if !CONTROL || __clang_major__ > 16  // this back end crashes on an exchange of a byte
  CALL(flag, 0, __ATOMIC_SEQ_CST, 0);           // valid
  CALL(volatile_flag, 0, __ATOMIC_RELEASE, 0);  // valid
  CALL(untyped, 0, number, 0);                  // valid
#endif
#if CLANG_AT_LEAST(20, 1)  // this clang takes them for ordinary functions
  CALL(number, 0, __ATOMIC_RELAXED, 0);         // error: not-a-pointer
  CALL(flag, 0, __ATOMIC_SEQ_CST + 1, 0);       // warning: order
#endif
  ATOMIC(flag);                                 // error: argument-count
}

// This fence has to order something, and takes only constants.
__global__ void KERNEL(int run_time_order, const char* run_time_scope) {
  ATOMIC(__ATOMIC_ACQUIRE, "agent");         // valid
  ATOMIC(__ATOMIC_RELEASE, "workgroup");     // valid
  ATOMIC(__ATOMIC_SEQ_CST, "");              // valid
  ATOMIC(__ATOMIC_RELAXED, "agent");         // warning: order
  ATOMIC(__ATOMIC_CONSUME, "agent");         // warning: order
  ATOMIC(__ATOMIC_SEQ_CST + 1, "agent");     // warning: order
  ATOMIC(run_time_order, "agent");           // error: not-an-order
  ATOMIC(__ATOMIC_ACQUIRE, run_time_scope);  // error: not-a-string
  ATOMIC(__ATOMIC_ACQUIRE, 4);               // error: conversion
  ATOMIC(__ATOMIC_ACQUIRE);                  // error: argument-count
#if CLANG_AT_LEAST(19, 1)  // this clang's fence takes no address spaces
  ATOMIC(__ATOMIC_RELEASE, "agent", "local");            // valid
  ATOMIC(__ATOMIC_RELEASE, "agent", "global", "local");  // valid
#endif
}

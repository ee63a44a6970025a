// A compare-exchange that fails is a load, so its second order cannot release.
#define CALL_WITH_ORDERS(success, failure) CALL_WITH(cell, cell[1], success, failure, SCOPE)

__global__ void KERNEL(int* cell, int run_time_order) {
  CALL_WITH_ORDERS(__ATOMIC_SEQ_CST, __ATOMIC_RELAXED);      // valid
  CALL_WITH_ORDERS(__ATOMIC_SEQ_CST, __ATOMIC_CONSUME);      // valid
  CALL_WITH_ORDERS(__ATOMIC_SEQ_CST, __ATOMIC_ACQUIRE);      // valid
  CALL_WITH_ORDERS(__ATOMIC_SEQ_CST, __ATOMIC_RELEASE);      // warning: failure-order
  CALL_WITH_ORDERS(__ATOMIC_SEQ_CST, __ATOMIC_ACQ_REL);      // warning: failure-order
  CALL_WITH_ORDERS(__ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);      // valid
  CALL_WITH_ORDERS(__ATOMIC_SEQ_CST, __ATOMIC_RELAXED - 1);  // warning: failure-order
  CALL_WITH_ORDERS(__ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST + 1);  // warning: failure-order
  CALL_WITH_ORDERS(__ATOMIC_SEQ_CST, run_time_order);        // valid
  CALL_WITH_ORDERS(__ATOMIC_RELEASE, __ATOMIC_RELEASE);      // warning: failure-order
  CALL_WITH_ORDERS(__ATOMIC_ACQ_REL, __ATOMIC_ACQ_REL);      // warning: failure-order

  // Since C++17 it may be the stronger of the two.
  CALL_WITH_ORDERS(__ATOMIC_RELAXED, __ATOMIC_ACQUIRE);      // valid
  CALL_WITH_ORDERS(__ATOMIC_RELAXED, __ATOMIC_SEQ_CST);      // valid
  CALL_WITH_ORDERS(__ATOMIC_RELEASE, __ATOMIC_ACQUIRE);      // valid
  CALL_WITH_ORDERS(__ATOMIC_ACQUIRE, __ATOMIC_SEQ_CST);      // valid
}

// summary:    A compound assignment widens a signed _Atomic as if it were unsigned.
// trigger:    A negative value that /=, %= or >>= has to widen: in a signed char or a short, or in
//             an int whose operand is a long long. Any operand of type double does it too.
// evidence:   The old value is widened with `zext`, where it needs `sext`. So -106 >> 1 gives 75.
// workaround: Write the compare-exchange loop out.
// tried-with: -DWORKAROUND
// report:     None was found. A review of https://github.com/llvm/llvm-project/pull/209114
//             notices the same in a conversion to double.
// seen-in:    clang 15 to 24
// targets:    gfx90a *
// shows:      IR
//   has:      zext (nneg )?i16
__global__ void divide(_Atomic short* cell, int divisor) {
#ifdef WORKAROUND
  short old = *cell;
  while (!__c11_atomic_compare_exchange_weak(cell, &old, old / divisor, __ATOMIC_SEQ_CST,
                                             __ATOMIC_SEQ_CST)) {
  }
#else
  *cell /= divisor;
#endif
}

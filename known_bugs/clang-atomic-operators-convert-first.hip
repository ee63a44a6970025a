// summary:    += and -= convert a floating-point operand before they add it to an _Atomic integer.
// trigger:    An operand of type float or double that is negative or has a fraction.
// evidence:   The statement becomes one `atomicrmw add`, whose operand comes from `fptoui`. That is
//             poison for -6.0, where the sum has to be worked out as a double.
// workaround: Convert the operand to the integer type.
// tried-with: -DWORKAROUND
// report:     https://github.com/llvm/llvm-project/issues/208997
// seen-in:    clang 15 to 23
// fixed-in:   clang 24.1
// targets:    gfx90a *
// shows:      IR
//   has:      fptoui
//   has:      atomicrmw add
__global__ void add(_Atomic int* total, double amount) {
#ifdef WORKAROUND
  *total += int(amount);
#else
  *total += amount;
#endif
}

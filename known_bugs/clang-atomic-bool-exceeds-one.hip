// summary:    +=, -= and <<= leave a value other than 0 or 1 in an _Atomic bool.
// trigger:    A result that is neither 0 nor 1, such as that of true += true.
// evidence:   The result is cut to a byte, and not converted to bool. A later compound assignment
//             then never ends, since its loop expects only the lowest bit.
// workaround: Use |= or ^=, or write the compare-exchange loop out.
// tried-with: -DWORKAROUND
// report:     https://github.com/llvm/llvm-project/issues/33210
// seen-in:    clang 15 to 22
// fixed-in:   clang 23.1
// targets:    gfx90a *
// shows:      IR
//   has:      = add .*i(8|32)
//   lacks:    icmp ne
//   has:      cmpxchg
__global__ void raise(_Atomic bool* flag, bool more) {
#ifdef WORKAROUND
  *flag |= more;
#else
  *flag += more;
#endif
}

// summary:    The back end crashes on an 8- or 16-bit exchange, addition, minimum or maximum.
// trigger:    Any such atomic on a type of 8 or 16 bits.
// evidence:   Nothing widens the atomic to a word, and no instruction can be selected for it. The
//             subtraction of a half is an "Unknown DAG Node" in the message.
// workaround: Use a compare-exchange loop.
// tried-with: -DWORKAROUND
// report:     https://github.com/llvm/llvm-project/issues/57830
// seen-in:    clang 15
// fixed-in:   clang 18.1
// targets:    gfx90a gfx*
// shows:      crash
//   has:      Cannot select: .*i(16|32),ch = Atomic(Swap|Load(Add|Sub|U?M(in|ax)))<.*\(s(8|16)\)
// shows:      crash
//   has:      Cannot select: .*f16,ch = (AtomicLoadFAdd|<<Unknown DAG Node>>)<.*\(s16\)
__global__ void add(short* cell, short value) {
#ifdef WORKAROUND
  short old = 0;
  while (!__hip_atomic_compare_exchange_weak(cell, &old, short(old + value), __ATOMIC_RELAXED,
                                             __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT)) {
  }
#else
  __hip_atomic_fetch_add(cell, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
#endif
}

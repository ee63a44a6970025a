// summary:    min_fetch and max_fetch on floats give invalid IR.
// trigger:    __atomic_min_fetch, __scoped_atomic_min_fetch or their max twins on a floating type.
// evidence:   The new value is computed with `icmp` on floats, which LLVM's own parser rejects. A
//             compiler that does not verify its IR returns a wrong value, or crashes.
// workaround: Call fetch_min, and take the minimum of its result and the operand.
// tried-with: -DWORKAROUND
// report:     https://github.com/llvm/llvm-project/pull/160330
// seen-in:    clang 19 to 21
// fixed-in:   clang 22.1
// targets:    gfx90a *
// shows:      IR
//   has:      icmp [a-z]+ float
template <class T>
__global__ void lower(T* cell, T value, T* out) {
#ifdef WORKAROUND
  *out = __builtin_fminf(__atomic_fetch_min(cell, value, __ATOMIC_RELAXED), value);
#else
  if constexpr (requires { __atomic_min_fetch(cell, value, __ATOMIC_RELAXED); }) {
    *out = __atomic_min_fetch(cell, value, __ATOMIC_RELAXED);
  }
#endif
}
template __global__ void lower(float*, float, float*);

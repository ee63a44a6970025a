// summary:    A weak compare-exchange through a fat pointer does not say whether it succeeded.
// trigger:    Any weak compare-exchange on a cell in address space 7.
// evidence:   Its flag is left undefined, so nothing compares what the instruction returns.
// workaround: Use the strong form.
// tried-with: -DWORKAROUND
// report:     https://github.com/llvm/llvm-project/pull/203033
// seen-in:    clang 19 to 22
// fixed-in:   clang 23.1
// targets:    gfx942 gfx*
// shows:      machine code
//   has:      buffer_atomic_cmpswap
//   lacks:    v_cmp_eq_u32
//   has:      s_endpgm
#if __clang_major__ >= 19  // an earlier one cannot compile a fat pointer
#ifdef WORKAROUND
constexpr bool is_weak = false;
#else
constexpr bool is_weak = true;
#endif

__global__ void claim(__attribute__((address_space(7))) int* cell, bool* out) {
  int expected = 1;
  *out =
      __atomic_compare_exchange_n(cell, &expected, 2, is_weak, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
}
#endif

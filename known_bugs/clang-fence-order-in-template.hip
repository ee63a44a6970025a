// summary:    __builtin_amdgcn_fence refuses an order that is a template's argument.
// trigger:    An order that depends on a template parameter.
// evidence:   The order is checked before the template is instantiated.
// workaround: Choose among calls with literal orders, by `if constexpr`.
// tried-with: -DWORKAROUND
// report:     https://github.com/llvm/llvm-project/pull/214294
// seen-in:    clang 15 to 23
// fixed-in:   clang 24.1
// targets:    gfx90a gfx*
// shows:      diagnostics
//   has:      where integer is required
template <int order>
__device__ void fence() {
#ifdef WORKAROUND
  if constexpr (order == __ATOMIC_RELEASE) __builtin_amdgcn_fence(__ATOMIC_RELEASE, "agent");
#else
  __builtin_amdgcn_fence(order, "agent");
#endif
}

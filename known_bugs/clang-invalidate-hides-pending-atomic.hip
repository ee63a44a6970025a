// summary:    After an earlier acquire, the next one does not wait for an atomic that returns
//             nothing.
// trigger:    On gfx942 and gfx950, an acquire at agent or system scope, and later a
//             read-modify-write whose result is unused, with an acquire of its own or an acquire
//             fence behind it.
// evidence:   The second `buffer_inv` follows `global_atomic_add` with no vmcnt(0) between them, so
//             later loads can be performed before the atomic. Without the first `buffer_inv`, the
//             wait is there. The likely cause is https://github.com/llvm/llvm-project/pull/220694,
//             which drops such a wait if an invalidate is pending and no load is.
// workaround: Use the atomic's result, for example with `asm volatile("" : : "v"(result))`.
// tried-with: -DWORKAROUND
// report:     None was found.
// seen-in:    clang 24
// targets:    gfx942 gfx950 gfx9-4-generic
// audit:      acquire-wait
// shows:      machine code
//   has:      global_atomic_add
//   lacks:    vmcnt\(0\)
//   has:      buffer_inv
__global__ void arrive(int* counters, int* data) {
  int thread = __builtin_amdgcn_workitem_id_x();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "agent");
  [[maybe_unused]] int result = __atomic_fetch_add(&counters[thread], 1, __ATOMIC_ACQUIRE);
#ifdef WORKAROUND
  asm volatile("" : : "v"(result));
#endif
  data[thread] = data[thread + 64];
}

// summary:    On gfx1250, a fault of a flat access between two atomics can repeat the second.
// trigger:    Two read-modify-writes in one basic block, with a plain access through a generic
//             pointer between them.
// evidence:   No s_wait_xcnt stands between `flat_store_b32` and `flat_atomic_add_u32`. Since
//             https://github.com/llvm/llvm-project/pull/177620, a run of atomics has only one such
//             wait. A global store ends the run, and a flat one does not.
// workaround: Put `asm volatile("s_wait_xcnt 0x0" ::: "memory")` before the second atomic.
// tried-with: -DWORKAROUND
// report:     None was found.
// seen-in:    clang 23 to 24
// targets:    gfx1250 gfx125*
// audit:      replay-wait
// shows:      machine code
//   has:      flat_store_b32
//   lacks:    s_wait_(xcnt|storecnt)
//   has:      flat_atomic_add_u32
__global__ void update_both(int* first, int* second, int value) {
  int thread = __builtin_amdgcn_workitem_id_x();
  int* one = first + thread;
  int* other = second + thread;
  asm("" : "+v"(one), "+v"(other), "+v"(value));  // so that the pointers stay generic
  __atomic_exchange_n(one, value, __ATOMIC_RELAXED);
  *other = value;
#ifdef WORKAROUND
  asm volatile("s_wait_xcnt 0x0" ::: "memory");
#endif
  __atomic_fetch_add(other, value, __ATOMIC_RELAXED);
}

// summary:    On gfx1250, a fault of an earlier access can repeat an atomic.
// trigger:    A read-modify-write whose result goes into a register that an earlier access reads,
//             as when each result is stored before the next call.
// evidence:   No s_wait_xcnt stands between `global_store_b32` and `global_atomic_swap_b32`. The
//             wait that the register would need is left out, since addresses are translated in
//             order, and the wait that keeps the atomic from being replayed goes with it.
// workaround: Put `asm volatile("s_wait_xcnt 0x0" ::: "memory")` before the atomic.
// tried-with: -DWORKAROUND
// report:     None was found.
// seen-in:    clang 21 to 24
// targets:    gfx1250 gfx125*
// audit:      replay-wait
// shows:      machine code
//   has:      global_store_b32
//   lacks:    s_wait_(xcnt|storecnt)
//   has:      global_atomic_swap_b32
__global__ void swap_in(int* cells, int* copies) {
  int thread = __builtin_amdgcn_workitem_id_x();
  int value = thread * 3;
  asm volatile("" : "+{v9}"(value));  // so that this does not depend on the choice of registers
  copies[thread] = value;
#ifdef WORKAROUND
  asm volatile("s_wait_xcnt 0x0" ::: "memory");
#endif
  value = __atomic_exchange_n(&cells[thread], value, __ATOMIC_RELAXED);
  asm volatile("" : : "{v9}"(value));
}

// summary:    A relaxed atomic store is folded into a wider plain store.
// trigger:    A plain store of a constant to a record, and then a relaxed atomic store of a
//             constant to one of its fields.
// evidence:   Dead store elimination merges the two constants. No `store atomic` is left, and the
//             one instruction has no scope bits.
// workaround: Put __atomic_signal_fence between the two stores.
// tried-with: -DWORKAROUND
// report:     https://github.com/llvm/llvm-project/pull/199728
// seen-in:    clang 15 to 22
// fixed-in:   clang 23.1
// targets:    gfx90a *
// shows:      IR
//   lacks:    store atomic
union Record {
  unsigned long long whole;
  unsigned fields[2];
};

__global__ void reset(Record* record) {
  record->whole = 0;
#ifdef WORKAROUND
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
#endif
  __atomic_store_n(&record->fields[0], 1, __ATOMIC_RELAXED);
}

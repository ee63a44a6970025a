// summary:    A load is hoisted out of a loop, over the loop's barrier and acquire.
// trigger:    A loop that has no store, and reads the same address after a barrier on each trip.
// evidence:   Machine LICM takes the load to be invariant. `ds_read_b32` then stands before the
//             loop, and only `s_barrier` is left inside it.
// workaround: Turn the hoisting of loads off.
// tried-with: -mllvm -hoist-const-loads=false
// report:     https://github.com/llvm/llvm-project/pull/116987
// seen-in:    clang 18
// fixed-in:   clang 19.1
// targets:    gfx942 gfx90a gfx*
// shows:      machine code
//   has:      ds_(read|load)_b32
//   has:      Loop Header
//   has:      s_barrier
__global__ void watch(int* out, int rounds) {
  __shared__ int tile[128];
  int thread = __builtin_amdgcn_workitem_id_x();
  int seen = 0;
  tile[thread] = out[thread];
#pragma nounroll
  for (int round = 0; round < rounds; ++round) {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    __builtin_amdgcn_s_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
    seen = 3 * seen + tile[thread ^ 64];
  }
  out[thread] = seen;
}

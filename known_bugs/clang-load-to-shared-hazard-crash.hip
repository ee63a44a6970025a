// summary:    The hazard recognizer crashes on a load to shared memory.
// trigger:    __builtin_amdgcn_global_load_lds, with a vector instruction right after it.
// evidence:   A segmentation fault ends 'Post RA hazard recognizer', or the scheduler that consults
//             it.
// workaround: None is known.
// report:     https://github.com/llvm/llvm-project/pull/123627
// seen-in:    clang 19
// fixed-in:   clang 20.1
// targets:    gfx942 gfx950 gfx9-4-generic
// shows:      crash
//   has:      Running pass 'Post
using Global = __attribute__((address_space(1))) int;
using Shared = __attribute__((address_space(3))) int;

__global__ void stage(Global* from, Shared* to) {
#if __has_builtin(__builtin_amdgcn_global_load_lds)
  __builtin_amdgcn_global_load_lds(from + __builtin_amdgcn_workitem_id_x(), to, 4, 0, 0);
  __builtin_amdgcn_sched_barrier(0);
  from[__builtin_amdgcn_workitem_id_x()] = 7 * __builtin_amdgcn_workitem_id_x();
#endif
}

// summary:    A workgroup's release does not wait for a load to shared memory.
// trigger:    __builtin_amdgcn_global_load_lds, and then a release at workgroup scope.
// evidence:   No wait for vmcnt stands before s_barrier.
// workaround: Give the fence agent scope.
// tried-with: -DWORKAROUND
// report:     https://github.com/llvm/llvm-project/pull/150887
// seen-in:    clang 19 to 21
// fixed-in:   clang 22.1
// targets:    gfx942 gfx950 gfx9-4-generic
// audit:      transfer-wait
// shows:      machine code
//   has:      global_load_lds
//   lacks:    vmcnt\(0\)
//   has:      s_barrier
using Global = __attribute__((address_space(1))) int;
using Shared = __attribute__((address_space(3))) int;

__global__ void stage(Global* from, Shared* to) {
#if __has_builtin(__builtin_amdgcn_global_load_lds)
  __builtin_amdgcn_global_load_lds(from + __builtin_amdgcn_workitem_id_x(), to, 4, 0, 0);
#ifdef WORKAROUND
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "agent");
#else
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
#endif
  __builtin_amdgcn_s_barrier();
#endif
}

// summary:    A release fence for shared memory waits for a load to it at workgroup scope, but not
//             at a wider one.
// trigger:    __builtin_amdgcn_global_load_lds, and then a release fence with the mask "local" at
//             agent or system scope.
// evidence:   The wait before s_barrier has lgkmcnt(0) and lacks vmcnt(0), which counts the load.
//             With the narrower scope "workgroup", clang 22 and later wait for both.
// workaround: Leave the mask out.
// tried-with: -DWORKAROUND
// report:     None was found.
// seen-in:    clang 19 to 24
// targets:    gfx942 gfx950 gfx9-4-generic
// audit:      transfer-wait:masked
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
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "agent", "local");
#endif
  __builtin_amdgcn_s_barrier();
#endif
}

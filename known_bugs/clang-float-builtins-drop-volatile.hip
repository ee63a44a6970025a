// summary:    AMDGPU's atomic builtins for floats accept a volatile cell, and ignore that it is.
// trigger:    A pointer to volatile, given to __builtin_amdgcn_global_atomic_fadd_f32 or its like.
// evidence:   The builtin becomes an intrinsic that has no way to say volatile.
// workaround: Use __hip_atomic_fetch_add.
// tried-with: -DWORKAROUND
// report:     None was looked for.
// seen-in:    clang 15 to 19
// fixed-in:   clang 20.1
// targets:    gfx90a gfx*
// shows:      IR
//   has:      call .*@llvm.amdgcn.global.atomic.fadd
// shows:      IR
//   has:      call .*@llvm.amdgcn.ds.fadd.*i1 false
#if __has_builtin(__builtin_amdgcn_global_atomic_fadd_f32) && \
    __clang_major__ < 22  // which refuses it
__global__ void add(volatile float* total) {
#ifdef WORKAROUND
  __hip_atomic_fetch_add(total, 1.0F, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
#else
  __builtin_amdgcn_global_atomic_fadd_f32(total, 1.0F);
#endif
}
#endif

#if __has_builtin(__builtin_amdgcn_ds_atomic_fadd_f32) && __clang_major__ < 22
__global__ void add_in_shared(volatile __attribute__((address_space(3))) float* total) {
#ifdef WORKAROUND
  __hip_atomic_fetch_add(total, 1.0F, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
#else
  __builtin_amdgcn_ds_atomic_fadd_f32(total, 1.0F);
#endif
}
#endif

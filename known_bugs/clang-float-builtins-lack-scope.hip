// summary:    On gfx12, AMDGPU's atomic builtins for floats have the scope of one compute unit.
// trigger:    __builtin_amdgcn_global_atomic_fadd_f32, or one of those for pairs of 16-bit floats.
// evidence:   `global_atomic_add_f32` has no `scope:SCOPE_DEV`. Earlier GPUs have no such bits, and
//             later releases give these builtins agent scope.
// workaround: Use __hip_atomic_fetch_add.
// tried-with: -DWORKAROUND
// report:     None was looked for.
// seen-in:    clang 18 to 19
// fixed-in:   clang 20.1
// targets:    gfx1201 gfx12*
// shows:      machine code
//   lacks:    SCOPE_DEV
//   has:      global_atomic_add_f32 [^D]*$
__global__ void add(float* totals) {
  float* total = totals + __builtin_amdgcn_workitem_id_x();
#ifdef WORKAROUND
  __hip_atomic_fetch_add(total, 1.0F, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
#else
  __builtin_amdgcn_global_atomic_fadd_f32(total, 1.0F);
#endif
}

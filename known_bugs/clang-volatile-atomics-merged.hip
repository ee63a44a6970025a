// summary:    The atomic optimizer merges a wave's volatile atomics into one.
// trigger:    A volatile cell in global memory, at an address that is the same for the whole wave.
//             clang 15 has it only where a flag turns the optimizer on.
// evidence:   The code counts the active lanes with v_mbcnt, and has one of them add for all.
// workaround: Turn the atomic optimizer off.
// tried-with: -mllvm -amdgpu-atomic-optimizer-strategy=None
// report:     https://github.com/llvm/llvm-project/pull/223927
// seen-in:    clang 19 to 23
// fixed-in:   clang 24.1
// targets:    gfx90a gfx*
// shows:      machine code
//   has:      v_mbcnt_lo.*(exec|s[0-9])
__global__ void count(__attribute__((address_space(1))) volatile int* cell) {
  __hip_atomic_fetch_add(cell, 1, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}

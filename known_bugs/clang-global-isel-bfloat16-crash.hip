// summary:    GlobalISel gives up on arithmetic with bfloat16.
// trigger:    An atomic or plain addition of bfloat16, or of a pair.
// evidence:   It has no such type, and is "unable to translate" the instruction.
// workaround: Leave GlobalISel off.
// tried-with: -mllvm -global-isel=0
// report:     https://github.com/llvm/llvm-project/pull/71470
// seen-in:    clang 20 to 22
// fixed-in:   clang 23.1
// targets:    gfx942 gfx90a gfx*
// needs:      -mllvm -global-isel
// shows:      crash
//   has:      unable to translate instruction: (atomicrmw|fadd|fsub|fmul|fdiv|fcmp|call|fpext|fptrunc|load|store|bitcast|phi|select|cmpxchg)
#if __clang_major__ >= 19
__global__ void add(__bf16* cells) {
  __bf16* cell = cells + __builtin_amdgcn_workitem_id_x();
  __hip_atomic_fetch_add(cell, cell[64] + cell[128], __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}
#endif

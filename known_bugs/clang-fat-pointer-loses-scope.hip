// summary:    An atomic through a buffer fat pointer gets no scope bits.
// trigger:    Any atomic on a pointer of address space 7, at a scope that needs them.
// evidence:   The atomic becomes a buffer intrinsic between fences, and nothing gives the intrinsic
//             its scope. A load at system scope has no `sc1`, so a poll can read a stale line.
// workaround: Use a pointer to global memory.
// tried-with: -DWORKAROUND
// report:     https://github.com/llvm/llvm-project/pull/213585
// seen-in:    clang 19 to 24
// targets:    gfx942 gfx1201 gfx*
// audit:      scope-bits:buffer
// shows:      machine code
//   lacks:    _load_(dword|b32) .*(sc0 sc1|SCOPE_SYS|glc)
//   has:      buffer_load_(dword|b32)
//   lacks:    _load_(dword|b32) .*(sc0 sc1|SCOPE_SYS|glc)
#if defined(WORKAROUND) || __clang_major__ < 19  // which cannot compile a fat pointer
using Cell = int;
#else
using Cell = __attribute__((address_space(7))) int;
#endif

__global__ void look(Cell* flags, int* out) {
  int thread = __builtin_amdgcn_workitem_id_x();
  out[thread] = __hip_atomic_load(flags + thread, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_SYSTEM);
}

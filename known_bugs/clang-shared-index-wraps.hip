// summary:    A part of an index into shared memory wraps at 32 bits, and the generic pointer
//             leaves the aperture.
// trigger:    A generic pointer to shared memory whose index has a constant part, and a part that
//             is negative at run time. It needs no atomic, and no 64-bit index.
// evidence:   For i = -1, `slots + i` is computed in address space 3, where it wraps below zero.
//             That is cast to a generic pointer, and the constant is then added in 64 bits, so the
//             carry changes the aperture and the store faults.
// danger:     a memory fault
// workaround: Hide the index from the optimizer with an empty asm.
// tried-with: -DWORKAROUND
// report:     None was found.
// seen-in:    clang 18 to 24
// targets:    gfx942 gfx90a gfx* sm_*
// shows:      machine code
//   lacks:    _ashr(rev)?_i32
//   has:      src_shared_base
//   lacks:    _ashr(rev)?_i32
//   has:      s_add(c_u32|_co_ci_u32|_nc_u64) [^@]*$
// shows:      IR
//   has:      define .*choose
//   has:      = addrspacecast ptr addrspace\(3\) %
//   has:      select i1 .*, ptr
//   has:      getelementptr (i8|%struct.Pair), ptr %[^,]*, i64 [1-9]
// shows:      machine code
//   has:      cvta\.shared\.u64[[:space:]]+(%rd[0-9]+)
//   has:      add\.s64.*, $1, 4;
__device__ __noinline__ void put(int* slot, int value) {
  *slot = value;
}

__global__ void fill(int* out, int i) {
  __shared__ int slots[8];
  slots[0] = 0;
  slots[i + 4] = 1;
  int next = i + 1;
#ifdef WORKAROUND
  asm("" : "+s"(next));
#endif
  put(&slots[next], 42);
  *out = slots[0];
}

struct Pair {
  int key, value;
};

// Before clang 22 it takes a choice between two memories.
__global__ void choose(Pair* pairs, int i, bool is_shared) {
  __shared__ int tile[16];
#ifdef WORKAROUND
  int next = i + 1;
  asm("" : "+s"(next));
#define NEXT next
#else
#define NEXT i + 1
#endif
  int* slot = is_shared ? &((Pair*)tile)[NEXT].value : &pairs[NEXT].value;
  __atomic_store_n(slot, 42, __ATOMIC_RELAXED);
}

// summary:    A flat access to shared memory gets an offset whose base lies below the shared
//             aperture.
// trigger:    A generic pointer to shared memory, and an index whose constant part is positive and
//             cancelled at run time.
// evidence:   The constant goes into the offset of the flat instruction. The hardware picks the
//             aperture from the base alone, so the access faults.
// danger:     a memory fault or a hang
// workaround: None is known.
// report:     https://github.com/llvm/llvm-project/pull/165427
// seen-in:    clang 15 to 21
// fixed-in:   clang 22.1
// targets:    gfx90a gfx*
// shows:      machine code
//   has:      flat_atomic_add.* offset:4
__device__ __attribute__((used)) void add(int* cells, long index, long back) {
  __hip_atomic_fetch_add(&cells[index - back + 1], 1, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}

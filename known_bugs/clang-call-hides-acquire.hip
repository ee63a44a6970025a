// summary:    A function that is not inlined loses the order of its atomics.
// trigger:    An acquire in a function whose only accesses go through its arguments.
// evidence:   The function gets `memory(argmem: readwrite)`, so its caller keeps the value that it
//             stored before, in place of a load.
// workaround: Have the function inlined.
// tried-with: -DWORKAROUND
// report:     https://github.com/llvm/llvm-project/pull/193768
// seen-in:    clang 15 to 22
// fixed-in:   clang 23.1
// targets:    gfx90a *
// shows:      IR
//   has:      store i64 42
//   has:      store i64 42
#ifndef WORKAROUND
__noinline__
#endif
    __device__ int poll(int* flag) {
  return __hip_atomic_load(flag, __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_AGENT);
}

__device__ long payload;
__device__ int answers[64];

__global__ void ask(long* out, int slot) {
  payload = 42;
  if (poll(answers + slot)) *out = payload;
}

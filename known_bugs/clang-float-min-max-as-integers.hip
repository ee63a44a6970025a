// summary:    __hip_atomic_fetch_min and fetch_max compare floats as unsigned integers.
// trigger:    A float or double cell, and a negative value.
// evidence:   The IR has `atomicrmw umin` on an integer, so the minimum of 1.0 and -1.0 is 1.0.
//             PCIe lacks that instruction, so across it nothing happens at all.
// workaround: None is known.
// report:     None was looked for.
// seen-in:    clang 15
// fixed-in:   clang 18.1
// targets:    gfx90a *
// shows:      IR
//   has:      atomicrmw umin
__global__ void lower(float* cell, float value) {
  __hip_atomic_fetch_min(cell, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}

// Compiled while the tests run, with neither HIP's headers nor the device libraries.
__attribute__((device)) unsigned long total = 100;

extern "C" __attribute__((global)) void add(char step, unsigned long* before) {
  *before = __hip_atomic_fetch_add(&total, step, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}

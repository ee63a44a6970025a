// Ways to synchronize, for which clang 22 makes right code. It needs no header.
#define DEVICE __attribute__((device))
#define KERNEL __attribute__((global)) void
#define THREAD __builtin_amdgcn_workitem_id_x()

// For the host's side of a kernel.
struct dim3 {
  unsigned x, y, z;
};
extern "C" int hipLaunchKernel(const void*, dim3, dim3, void**, unsigned long, void*);

DEVICE inline void synchronize() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

template <class T>
KERNEL publish(T* data, int* flags) {
  data[THREAD] = 7;
  __atomic_store_n(&flags[THREAD], 1, __ATOMIC_RELEASE);
}

template KERNEL publish(int*, int*);
template KERNEL publish(double*, int*);

KERNEL receive(int* data, int* flags) {
  for (int tries = 0; tries < 100 && __atomic_load_n(&flags[THREAD], __ATOMIC_RELAXED) == 0;)
    ++tries;
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "agent");
  data[THREAD + 64] = data[THREAD];
}

KERNEL rotate(int* data, int rounds) {
  __attribute__((shared)) int ring[256];
  for (int round = 0; round < rounds; ++round) {
    ring[THREAD] = data[THREAD];
    synchronize();
    data[THREAD ^ 128] = ring[THREAD ^ 64];
    synchronize();
  }
}

KERNEL count(int* data, int* counters) {
  data[THREAD] = 1;
  if (__atomic_fetch_add(&counters[THREAD], 1, __ATOMIC_ACQ_REL) == 3)
    data[THREAD] = data[THREAD + 64];
}

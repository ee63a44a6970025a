#include "cts/runner/main.hpp"

#include <iostream>

#include "cts/gpu/device.hpp"

namespace {

// scripts/lib/cts/run/tree.py reads these lines.
void list_gpus() {
  const cts::GpuPool pool = cts::gpu_pool();
  for (const int index : pool.indices) std::cout << "gpu " << index << '\n';
  if (pool.indices.size() > 1 && pool.all_peers) std::cout << "all are peers\n";
}

}  // namespace

int main(int argc, char** argv) {
  return cts::run_main(argc, argv, {cts::device_if_present, list_gpus});
}

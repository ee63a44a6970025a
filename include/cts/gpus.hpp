// Sharing a machine's GPUs among the tests that ctest runs at once.
#pragma once

#include <vector>

namespace cts {

struct GpuPool {
  std::vector<int> indices;  // of the GPUs that have the device's target, itself included
  bool all_peers = true;     // each can reach the memory of every other
};

// Throws NoDevice.
GpuPool gpu_pool();

// The GPUs that ctest gave this process, in ascending order. Empty if it gave none, or if
// --device-index overrules it.
const std::vector<int>& allotted_gpus();

}  // namespace cts

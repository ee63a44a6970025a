// The device under test, and the machine's other GPUs.
#pragma once

#include <vector>

#include "cts/catalog/device.hpp"
#include "cts/runner/errors.hpp"

namespace cts {

// Opens the device that --device-index names, on first use. Throws NoDevice.
const Device& device();

// The same, for what can also run without one: null where device() would throw.
const Device* device_if_present();

// The GPUs that ctest can spread tests over.
struct GpuPool {
  std::vector<int> indices;  // of those that have the device's target, itself included
  bool all_peers = true;     // each can reach the memory of every other
};

// Throws NoDevice.
GpuPool gpu_pool();

}  // namespace cts

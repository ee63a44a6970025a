// The device under test, and the machine's other GPUs.
#pragma once

#include "cts/runner/machine.hpp"

namespace cts {

// The one that --device-index names. Throws NoDevice or DeviceError.
Device open_device(const Options& options);

GpuPool gpu_pool(const Device& device);

}  // namespace cts

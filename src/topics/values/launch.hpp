// Carries out a plan on the device under test.
#pragma once

#include "cts/gpu/gpu.hpp"
#include "topics/values/planning/plan.hpp"

namespace cts::values {

// The kernels are the first participants, and the host is the last. Throws DeviceError.
Observation launch(Gpu& gpu, const Plan& plan, Memory memory, Parties parties);

}  // namespace cts::values

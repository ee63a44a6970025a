// Carries out a plan on the device under test.
#pragma once

#include "topics/values/planning/plan.hpp"

namespace cts::values {

// The kernels are the first participants, and the host is the last. Throws DeviceError.
Observation launch(const Plan& plan, Memory memory, Parties parties);

}  // namespace cts::values

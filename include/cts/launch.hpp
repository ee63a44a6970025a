// Carries out a plan on the device under test.
#pragma once

#include "cts/plan.hpp"

namespace cts {

// The kernels are the first participants, and the host is the last. Throws DeviceError.
Observation launch(const Plan& plan, Memory memory, Parties parties);

}  // namespace cts

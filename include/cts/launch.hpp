// Carries out a plan on the device under test.
#pragma once

#include <stdexcept>

#include "cts/plan.hpp"

namespace cts {

// The runtime declined an allocation that it is free to decline.
struct Unavailable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The kernels are the first participants, and the host is the last. Throws DeviceError.
Observation launch(const Plan& plan, Memory memory, Parties parties);

}  // namespace cts

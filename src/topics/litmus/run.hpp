// Runs litmus cases on the device under test.
#pragma once

#include "cases.hpp"

namespace cts::litmus {

void run_cases(const Cases& cases);

}  // namespace cts::litmus

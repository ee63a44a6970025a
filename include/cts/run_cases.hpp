// Plans, launches and judges cases, within the current Catch2 test.
#pragma once

#include "cts/topics.hpp"

namespace cts {

void run_cases(const Cases& cases);

}  // namespace cts

// From a list of cases to their verdicts.
#pragma once

#include "case_list.hpp"

namespace cts::values {

// The body of a Catch2 test: plans, launches and judges each case.
void run_test(const Cases& cases);

}  // namespace cts::values

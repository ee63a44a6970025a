// From a list of cases to their verdicts.
#pragma once

#include "case_list.hpp"
#include "cts/runner/reproducer.hpp"

namespace cts::values {

// The body of a Catch2 test: plans, launches and judges each case.
void run_test(const Cases& cases);

// For a benchmark that failed, whose own results are too few to shrink.
Reproducer reproducer_by_value_test(Api api, Type type, std::uint64_t seed);

}  // namespace cts::values

// From a scenario's list to cases that the runner can run.
#pragma once

#include <functional>

#include "case_list.hpp"
#include "cts/reproducer/reproducer.hpp"

namespace cts {
class Context;
}

namespace cts::values {

// The body of a Catch2 test. Each case is planned, launched and judged.
void list_cases(const std::function<Cases(Level)>& cases_at);

// The same, for a scenario that takes a subject and perhaps more.
template <class Scenario, class... Arguments>
void list_cases(Scenario* scenario, Subject subject, Arguments... arguments) {
  list_cases(
      [=](Level level) { return scenario({subject.api, subject.type, level}, arguments...); });
}

// For a benchmark that failed, whose own results are too few to shrink.
Reproducer reproducer_by_value_test(Context& context, Api api, Type type, std::uint64_t seed);

}  // namespace cts::values

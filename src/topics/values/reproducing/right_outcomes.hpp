// Every way in which a plan of a few calls may end.
#pragma once

#include <vector>

#include "topics/values/planning/plan.hpp"

namespace cts::values {

struct Ending {
  std::vector<Bits> cells;      // as the plan has them
  std::vector<Result> results;  // as it has its members
};

struct RightOutcomes {
  std::vector<Ending> endings;  // the first is that of the members' own order, with no liberty
  bool any_nan = false;         // a NaN among them stands for all
};

RightOutcomes right_outcomes(const Plan& plan, bool edge_values, bool may_flush_denormals);

}  // namespace cts::values

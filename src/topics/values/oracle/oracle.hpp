// Decides whether an observation is one that correct atomics could have produced.
#pragma once

#include "cts/runner/outcome.hpp"
#include "topics/values/planning/plan.hpp"

namespace cts::values {

// For plans with generated operands, and for edge values that need no float arithmetic.
Outcome judge(const Plan& plan, const Observation& seen);

// For plans of edge values. What is unspecified or disputed passes with a note.
Outcome judge_edge_values(const Plan& plan, const Observation& seen, bool may_flush_denormals);

}  // namespace cts::values

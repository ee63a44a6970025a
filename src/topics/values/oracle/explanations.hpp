// Says how a rejected result is wrong, so that a known issue waives that and nothing else.
#pragma once

#include <functional>

#include "cts/runner/outcome.hpp"
#include "topics/values/planning/plan.hpp"

namespace cts::values {

using Oracle = std::function<Outcome(const Plan&, const Observation&)>;

// The oracle's outcome. A failure gets the first simple wrong semantics that give all that was
// seen. They are the GPUs' alone: a host participant is taken to be right.
Outcome judge_and_explain(const Plan& plan, const Observation& seen, const Oracle& oracle,
                          Parties parties = Parties::one_kernel);

}  // namespace cts::values

// The verdicts on a generated test and on a user's own. Pure host code.
#pragma once

#include "families.hpp"
#include "herd.hpp"
#include "histogram.hpp"

namespace cts::litmus::lisa {

Outcome judge_generated(const Generated& generated, const Program& program, const Histogram& test,
                        const Histogram& control);

// By its condition, and by the model if herd7 was there to ask.
Outcome judge_own(const Program& program, const Histogram& seen,
                  const std::optional<ModelVerdict>& model);

std::string as_litmus7_prints(const Program& program, const Histogram& seen, double seconds);

}  // namespace cts::litmus::lisa

// Litmus cases as the runner takes them.
#pragma once

#include "cases.hpp"
#include "cts/runner/case.hpp"

namespace cts::litmus {

CaseLister lister_of(std::function<Cases(Level)> cases_at);

}  // namespace cts::litmus

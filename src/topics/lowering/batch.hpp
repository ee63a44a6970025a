// Compiles checks that share their stage and flags at once, and gives each its outcome.
#pragma once

#include <vector>

#include "topics/lowering/probes/checks.hpp"

namespace cts::lowering {

void compile_and_judge(Compiler& compiler, const std::vector<Check*>& checks);

}  // namespace cts::lowering

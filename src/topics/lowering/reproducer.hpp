// A failed check as one small kernel, and a command that looks at what it compiles to.
#pragma once

#include "checks.hpp"
#include "cts/runner/reproducer.hpp"

namespace cts::lowering {

Reproducer reproducer_of(Compiler& compiler, Check check, const Outcome& failure);

}  // namespace cts::lowering

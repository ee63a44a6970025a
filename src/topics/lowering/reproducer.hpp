// A failed check as one small kernel, and a command that looks at what it compiles to.
#pragma once

#include "cts/reproducer/reproducer.hpp"
#include "topics/lowering/probes/checks.hpp"

namespace cts::lowering {

Reproducer reproducer_of(Compiler& compiler, Check check, const Outcome& failure);

}  // namespace cts::lowering

// One marked call as a source of its own, and a command that reads the compiler's answer.
#pragma once

#include "cts/reproducer/reproducer.hpp"
#include "cts/runner/outcome.hpp"
#include "negative.hpp"
#include "source.hpp"

namespace cts::negative {

Reproducer reproducer_of(const NegativeApi& api, const Source& prelude, const Source& source,
                         const MarkedLine& line, const Outcome& failure);

}  // namespace cts::negative

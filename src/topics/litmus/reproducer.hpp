// A litmus test as a program of its own.
#pragma once

#include "cases.hpp"
#include "cts/reproducer/reproducer.hpp"
#include "cts/runner/outcome.hpp"

namespace cts::litmus {

// For a forbidden outcome, or a kernel that crashes the compiler.
Reproducer reproducer_of(const Case& test_case, const Outcome& failure, const Device& device);

}  // namespace cts::litmus

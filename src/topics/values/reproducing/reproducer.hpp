// A value test's failure as a program of its own.
#pragma once

#include "cts/reproducer/reproducer.hpp"
#include "shrink.hpp"

namespace cts::values {

Reproducer reproducer_of(const Shrunk& shrunk, const Outcome& failure, const Device& device,
                         bool may_flush_denormals);

// For a kernel that crashes the compiler, or whose function is missing.
Reproducer kernel_alone(const KernelSpec& kernel, const Outcome& failure);

}  // namespace cts::values

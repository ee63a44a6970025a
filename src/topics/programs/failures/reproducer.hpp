// A shrunk program with a main() that needs nothing of the suite.
#pragma once

#include "cts/reproducer/reproducer.hpp"
#include "shrink.hpp"

namespace cts::programs {

Reproducer reproducer_of(const Failure& failure, const Dialect& dialect, const Device& device,
                         std::uint64_t seed);

}  // namespace cts::programs

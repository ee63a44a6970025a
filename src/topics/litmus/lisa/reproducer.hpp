// A generated litmus test as a program of its own.
#pragma once

#include "cts/reproducer/reproducer.hpp"
#include "program.hpp"

namespace cts::litmus::lisa {

// It looks for the one final state.
Reproducer reproducer_of(const Program& program, const State& forbidden, const Device& device);

}  // namespace cts::litmus::lisa

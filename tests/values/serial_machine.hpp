// Carries out plans on the host, correctly or with a fault, to give the oracle something to judge.
#pragma once

#include <functional>
#include <vector>

#include "cts/random.hpp"
#include "topics/values/planning/plan.hpp"

namespace cts::values::testing {

Device make_device(unsigned wave_size = 64);

// Changes the cell's value, and returns what the step records.
using Behaviour = std::function<Result(Slot slot, Bits& cell)>;

Behaviour correct(const Plan& plan);

// Runs the active steps in a seeded order that keeps each thread's own.
Observation execute(const Plan& plan, std::uint64_t seed, const Behaviour& behaviour);

// The plainest kernel of every function and type.
std::vector<KernelSpec> plain_kernels();

}  // namespace cts::values::testing

// The ways to call one function, from which the lists of probes are made.
#pragma once

#include <vector>

#include "cts/runner/options.hpp"
#include "probe.hpp"

namespace cts::lowering {

using Probes = std::vector<Probe>;

std::vector<Type> types_of(const Function& function, Level level);

// Every scope and order of a function that takes them. A compare-exchange fails as relaxed.
std::vector<KernelSpec> calls_of(KernelSpec call);
std::vector<KernelSpec> calls_of(const FenceInfo& fence, Api partner);

// A barrier between the fences that it needs, or a transfer before a barrier.
Probe use_of(const BarrierInfo& row);

}  // namespace cts::lowering

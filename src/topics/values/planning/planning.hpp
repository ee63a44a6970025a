// What the planners share.
#pragma once

#include "cts/random.hpp"
#include "plan.hpp"

namespace cts::values {

// Many threads on each cell, with the operands of the operation's generator.
Plan plan_contention(const Case& test_case, const Device& device, Random& random);

// A cell for each pair of special values, with a few lanes at most on it.
Plan plan_edge_values(const KernelSpec& kernel, const Device& device, Random& random);

// None if the plan can be launched whole.
std::vector<Slice> slices_of(const Plan& plan, Memory memory);

std::uint32_t mirror_bytes(const Plan& plan);
void aim_at(Step& step, const Cell& cell, const Layout& layout);

}  // namespace cts::values

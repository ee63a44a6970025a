// Questions about every path through a listing. The rules are made of these, so that they hold
// however a compiler schedules its instructions.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "listing.hpp"

namespace cts::lowering {

using Test = std::function<bool(const Instruction&)>;

// One thing that has to happen on the way: an instruction that passes `test`, or, if there is a
// `counter`, a wait that proves the previous step's instruction, or the start's, complete. `test`
// then says which instructions queue up behind that one.
struct Step {
  Test test;
  std::optional<Counter> counter = {};
};

// Whether the steps happen, in order, on every path from `start` to `goal`. No start stands for
// the kernel's entry.
bool on_every_path(const Listing& listing, std::optional<std::size_t> start,
                   const std::vector<Step>& steps, std::size_t goal);

bool can_reach(const Listing& listing, std::size_t start, std::size_t goal);

}  // namespace cts::lowering

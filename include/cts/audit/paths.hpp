// Questions about every path through a listing. The rules are made of these, so that they hold
// however a compiler schedules its instructions.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "cts/audit/listing.hpp"

namespace cts::audit {

using Test = std::function<bool(const Instruction&)>;

// One thing that has to happen on the way: an instruction that passes `test`, or, if there is a
// `counter`, a wait that proves the previous step's instruction, or the start's, complete. `test`
// then says which instructions queue up behind that one.
struct Step {
  Test test;
  std::optional<Counter> counter = {};
};

// The paths that lead from a start through `via` to a goal. Only the last start before `via` and
// the first goal after it count. Without a test for them, the start or the goal is `via` itself.
struct Paths {
  Test is_start;
  std::size_t via;
  Test is_goal;
  Test hides_start = {};    // no path starts before such an instruction
  bool from_entry = false;  // the function's entry is a start too
  bool within_one_trip = false;
};

struct Answer {
  Places miss = {};         // a shortest path on which the steps do not all happen, in order
  bool is_unknown = false;  // there is none, but code outside the listing may have one
};

Answer follow(const Listing& listing, const Paths& paths, const std::vector<Step>& steps);

// Whether the steps happen on every path from `start` to `goal`. No start stands for the entry.
bool on_every_path(const Listing& listing, std::optional<std::size_t> start,
                   const std::vector<Step>& steps, std::size_t goal);

bool can_reach(const Listing& listing, std::size_t start, std::size_t goal);

}  // namespace cts::audit

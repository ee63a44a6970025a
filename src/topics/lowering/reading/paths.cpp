#include "paths.hpp"

#include <algorithm>
#include <set>

namespace cts::lowering {
namespace {

constexpr unsigned largest_count = 64;

struct State {
  std::size_t place;
  std::size_t step;
  unsigned behind;  // operations that were issued after the awaited one, and complete after it

  auto operator<=>(const State&) const = default;
};

State after(State state, const Step& step, const Instruction& instruction) {
  bool done = step.test(instruction);
  if (step.counter) {
    if (done) state.behind = std::min(state.behind + 1, largest_count);
    const std::optional<unsigned> limit = instruction.waits[static_cast<int>(*step.counter)];
    done = limit && *limit <= state.behind;
  }
  return done ? State{state.place, state.step + 1, 0} : state;
}

}  // namespace

bool on_every_path(const Listing& listing, std::optional<std::size_t> start,
                   const std::vector<Step>& steps, std::size_t goal) {
  std::set<State> seen;
  std::vector<State> pending;
  const auto go_on = [&](const Places& places, State state) {
    for (const std::size_t place : places) {
      state.place = place;
      if (state.step < steps.size() && seen.insert(state).second) pending.push_back(state);
    }
  };
  go_on(start ? listing[*start].successors : Places{0}, {});
  while (!pending.empty()) {
    const State state = pending.back();
    pending.pop_back();
    if (state.place == goal) return false;
    const Instruction& instruction = listing[state.place];
    go_on(instruction.successors, after(state, steps[state.step], instruction));
  }
  return true;
}

bool can_reach(const Listing& listing, std::size_t start, std::size_t goal) {
  const Step never{[](const Instruction& /*instruction*/) { return false; }};
  return !on_every_path(listing, start, {never}, goal);
}

}  // namespace cts::lowering

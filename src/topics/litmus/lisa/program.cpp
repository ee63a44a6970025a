#include "program.hpp"

#include <algorithm>

#include "cts/text.hpp"

namespace cts::litmus::lisa {

bool Program::has(const std::function<bool(const Instruction&)>& is_wanted) const {
  return std::ranges::any_of(threads, [&](const Thread& thread) {
    return std::ranges::any_of(thread.instructions, is_wanted);
  });
}

bool Program::has(Instruction::Kind kind) const {
  return has([&](const Instruction& each) { return each.kind == kind; });
}

bool Program::has(Instruction::Access access) const {
  return has([&](const Instruction& each) { return each.access == access; });
}

Arrangement Program::arrangement() const {
  Arrangement all{{}, Placement::lanes, static_cast<unsigned>(locations.size())};
  for (const Thread& thread : threads) {
    const Seat& seat = all.seats.emplace_back(thread.seat);
    all.placement = std::max(all.placement, seat.is_outside  ? Placement::peer_last
                                            : seat.block > 0 ? Placement::blocks
                                            : seat.wave > 0  ? Placement::waves
                                                             : Placement::lanes);
  }
  if (all.has_peer()) all.memory = Memory::fine_grained;
  return all;
}

std::string Program::text_of(const State& state) const {
  std::string text;
  for (std::size_t i = 0; i < state.size(); ++i) {
    text += concat(i == 0 ? "" : " ", observed[i].name, '=', state[i]);
  }
  return text;
}

}  // namespace cts::litmus::lisa

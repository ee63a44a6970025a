// Composed programs, as a kind of program. choices.hpp says what they are.
#pragma once

#include <optional>

#include "topics/programs/generator/program.hpp"

namespace cts::programs::composed {

void add_axes(Program& program, Axes& axes);
void grow(Program& program, Random& random);
void fit(Program& program, const Dialect& dialect);
void plan(const Program& program, Scale scale, Random& random, Launch& launch);
Code code(const Variant& variant, const Dialect& dialect, const Launch& launch);
void run_serially(const Program& program, Launch& launch);
Outcome judge(const Program& program, const Launch& before, const Launch& after);

inline constexpr unsigned records_per_party = 2 * lanes_per_party;
inline constexpr Bits old_record = 0xeeeeeeeeeeeeeeee;

// The choices that matter for its step.
void add_axes_of(Action& action, Axes& axes);
// Takes out what no target can do.
void fit_action(Action& action, const LayoutRow& layout);

Viewpoint viewpoint_of(const Composed& composed, unsigned party, unsigned lane);

// A thread does what a leaf says. A barrier is one event, of the first thread of its block.
struct Event {
  unsigned party;
  unsigned lane;
  Visit visit;
  const Action* action;
};

// Where an access goes. The records of shared memory are numbered after those of global memory.
unsigned record_of(const Composed& composed, const Event& access);

// A statement that makes the program invalid, if there is one: an access that races, a barrier
// that threads reach by different paths, or a wait that never ends.
using Culprit = std::optional<std::size_t>;

// One order in which the events can happen.
struct Schedule {
  std::vector<Event> events;
  Culprit culprit;
};

Schedule schedule_of(const Program& program, std::span<const unsigned> lanes);

struct Races {
  Culprit culprit;
  // A bit for each statement whose access communicates: it conflicts with one of another party,
  // and a single release keeps the two from racing.
  std::uint64_t communicating = 0;
};

Races races_in(const Program& program, std::span<const unsigned> lanes = typical_lanes);

}  // namespace cts::programs::composed

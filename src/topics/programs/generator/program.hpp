// A program as data: one row from each table. All are race-free, so their right results are known.
#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "cts/catalog/releases.hpp"
#include "cts/catalog/targets.hpp"
#include "cts/runner/parameters.hpp"
#include "tables.hpp"

namespace cts::programs {

template <const auto& table>
struct Choice {
  std::uint8_t row = 0;

  const auto* operator->() const { return &table[row]; }
  [[nodiscard]] bool is_plainest() const { return row == 0; }
  bool operator==(const Choice&) const = default;

  // The row has to exist.
  void set(Text name) {
    for (row = 0; table[row].name != name;) ++row;
  }
};

// How a program forms all its addresses.
struct Addressing {
  Choice<forms> form;
  Choice<offsets> offset;
  Choice<index_types> index;

  bool operator==(const Addressing&) const = default;
};

// One function, called inside arithmetic and control flow.
struct Context {
  Choice<functions> function;
  Choice<cell_types> type;
  Choice<orders> order;
  Choice<scopes> scope;
  Choice<bindings> late;
  Choice<rarely> is_volatile;
  Choice<sharings> sharing;
  Choice<operands> operand;
  Choice<uses> use;
  Choice<flows> flow;
  Choice<arounds> around;

  bool operator==(const Context&) const = default;
};

// How one end of an edge is ordered.
struct End {
  Choice<fences> fence;
  Choice<often> is_masked;  // the fence orders only the payload's address space
  Choice<strengths> strength;

  bool operator==(const End&) const = default;
};

// A way for one party to synchronize with the next.
struct Edge {
  Choice<distances> distance;
  Choice<means> by;
  Choice<least_scopes> scope;
  End release;
  End acquire;
  Choice<extras> extra;
  // The rest is of a flag.
  Choice<signals> signal;
  Choice<polls> poll;
  Choice<often> acquires_by_failing;  // of a compare-exchange that polls
  Choice<often> hides_operands;
  Choice<waits> wait;
  Choice<flag_types> type;
  Choice<spaces> space;

  [[nodiscard]] bool is_barrier() const { return !by->barrier.empty(); }
  bool operator==(const Edge&) const = default;
};

// A payload that is passed along a chain of parties.
struct HandOff {
  Choice<lengths> length;
  Choice<lane_uses> lanes;
  Choice<traffics> traffic;
  Choice<payloads> payload;
  Choice<writers> writer;
  Choice<readers> reader;
  Choice<rarely> is_looped;
  Choice<mostly> warms_cache;  // so that there is a stale line for an acquire to get rid of
  std::array<Edge, 3> edges;

  // Where each party is.
  struct Seat {
    unsigned block = 0;
    unsigned team = 0;  // which 64 of the block's threads

    bool operator==(const Seat&) const = default;
  };

  [[nodiscard]] std::vector<Seat> seats() const;
  bool operator==(const HandOff&) const = default;
};

enum class Kind : std::uint8_t { context, hand_off };

struct Program {
  Kind kind = Kind::context;
  Choice<spaces> space;  // of the cells, or of the payload
  Addressing addressing;
  Choice<rarely> has_calls;  // the atomics are in functions that are not inlined
  Choice<pressures> pressure;
  Context context;
  HandOff hand_off;

  bool operator==(const Program&) const = default;
};

// What a program includes.
enum class Library { none, hip, atomic_ref };

// What a compiler and its target can take.
struct Dialect {
  Release release;
  bool has_shared_memory = true;
  std::set<std::string> builtins = {};  // that it says it has
  Library library = Library::none;
};

// Choices that are not left to chance: keys of axes, and names of their rows. They hold on each
// edge that they fit.
using Pins = std::vector<std::pair<Text, Text>>;

// The same number gives the same program, but for the rows that a dialect lacks. Such a row is left
// out even if it is pinned.
Program draw(Kind kind, std::uint64_t number, const Dialect& dialect, const Pins& pins = {});
bool has_pins(Program program, const Pins& pins);

// GCC's builtins that std::atomic_ref has a member for.
bool is_in_atomic_ref(const ApiInfo& api);

// Makes it valid, mostly by taking the plainest row in place of one that does not fit the others.
Program fitted(Program program, const Dialect& dialect);

// One of a program's choices, whatever its table.
struct Axis {
  Text key;
  unsigned edge;  // counted from 1; zero if it is of no edge
  std::uint8_t* row;
  Text name;  // of that row
  std::uint8_t (*draw)(std::uint64_t dice);
  std::uint8_t (*find)(Text name);
};

// All programs of a kind have the same axes, in the same order.
std::vector<Axis> axes_of(Program& program);

// Adds every choice, outside the name. An edge's key has a word for each edge.
Parameters with_choices(Parameters parameters, Program program);

// The choices that are not the plainest: "offset=7 edge2.poll=__hip_atomic_fetch_or".
std::string traits_of(Program program);

}  // namespace cts::programs

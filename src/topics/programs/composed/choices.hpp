// A composed program is a flow whose leaves access memory and synchronize, in any order. All its
// threads run the same code. Each has records of eight bytes, in global and in shared memory, and
// can reach those of its neighbours.
#pragma once

#include "topics/programs/generator/flow.hpp"
#include "topics/programs/generator/ordering.hpp"

namespace cts::programs {

// clang-format off

// The parties that work together. A party's flag is watched by the same team of the block before,
// or in a single block by the team before.
struct LayoutRow {
  Text name;
  unsigned weight;
  unsigned blocks;
  unsigned teams;  // in each
};

inline constexpr LayoutRow layouts[] = {
    {"2-teams", 5, 1, 2}, {"2-blocks", 4, 2, 1}, {"2-blocks-of-2-teams", 3, 2, 2},
    {"3-teams", 1, 1, 3}, {"3-blocks", 1, 3, 1},
};

inline constexpr Row<Space> memories[] = {{"global", 1, Space::global}, {"shared", 1, Space::shared}};

// Whose records.
struct OwnerRow {
  Text name;
  unsigned weight;
  unsigned blocks_on;
  unsigned teams_on;
};

inline constexpr OwnerRow owners[] = {{"own", 3, 0, 0}, {"next-team", 2, 0, 1}, {"next-block", 2, 1, 0}};

// Which of a thread's two records.
struct BufferRow {
  Text name;
  unsigned weight;
  Text code;
  unsigned (*value)(unsigned trip);
};

inline constexpr BufferRow buffers[] = {
    {"first",   3, "0",           [](unsigned) { return 0U; }},
    {"second",  1, "1",           [](unsigned) { return 1U; }},
    {"current", 2, "(trip & 1)",  [](unsigned trip) { return trip & 1; }},
    {"next",    2, "(~trip & 1)", [](unsigned trip) { return ~trip & 1; }},
};

// Which thread of that party.
struct ColumnRow {
  Text name;
  unsigned weight;
  Text code;
  unsigned (*value)(unsigned lane);
};

inline constexpr ColumnRow columns[] = {
    {"own",     7, "lane",        [](unsigned lane) { return lane; }},
    {"partner", 1, "(lane ^ 33)", [](unsigned lane) { return lane ^ partner_bits; }},
    {"leader",  2, "0",           [](unsigned) { return 0U; }},
};

// A member of the union that a record is.
struct FieldRow {
  Text name;
  unsigned weight;
  Text code;
  unsigned first_byte;
  unsigned bytes;
};

inline constexpr FieldRow fields[] = {
    {"low-word",    6, "words[0]",  0, 4}, {"high-word",   3, "words[1]",  4, 4},
    {"whole",       5, "whole",     0, 8}, {"first-half",  1, "halves[0]", 0, 2},
    {"last-half",   1, "halves[3]", 6, 2}, {"first-byte",  1, "bytes[0]",  0, 1},
    {"second-byte", 1, "bytes[1]",  1, 1},
};

// What a leaf does. It has a flag of its own to signal with, and awaits each signal of the next party.
enum class Role { access, barrier, signal, await };

struct StepRow {
  Text name;
  unsigned weight;
  Role role;
  Operation operation;
  Text code;
  bool reads = false;  // and keeps what it has read

  [[nodiscard]] constexpr bool writes() const { return operation != Operation::load; }
  [[nodiscard]] constexpr bool is_atomic() const { return code.starts_with("__"); }
};

inline constexpr StepRow steps[] = {
    {"store",          16, Role::access, Operation::store, "$record.$field = $value"},
    {"volatile-store", 1,  Role::access, Operation::store, "((volatile Record&)$record).$field = $value"},
    {"atomic-store",   4,  Role::access, Operation::store, "__hip_atomic_store(&$record.$field, $value, $order, $scope)"},
    {"atomic-add",     1,  Role::access, Operation::add,   "__hip_atomic_fetch_add(&$record.$field, $value, $order, $scope)"},
    {"atomic-or",      1,  Role::access, Operation::bit_or, "__hip_atomic_fetch_or(&$record.$field, $value, $order, $scope)"},
    {"load",           16, Role::access, Operation::load,  "$record.$field", true},
    {"volatile-load",  1,  Role::access, Operation::load,  "((volatile Record&)$record).$field", true},
    {"atomic-load",    3,  Role::access, Operation::load,  "__hip_atomic_load(&$record.$field, $order, $scope)", true},
    {"exchange",       1,  Role::access, Operation::exchange, "__hip_atomic_exchange(&$record.$field, $value, $order, $scope)", true},
    {"fetch-xor",      1,  Role::access, Operation::bit_xor, "__hip_atomic_fetch_xor(&$record.$field, $value, $order, $scope)", true},

    {"barrier",        5, Role::barrier, Operation::load, "BARRIER();"},
    {"split-barrier",  1, Role::barrier, Operation::load, "__builtin_amdgcn_s_barrier_signal(-1); __builtin_amdgcn_s_barrier_wait(-1);"},

    {"signal",             4, Role::signal, Operation::store, "__hip_atomic_store($flag, ++my.signals, $order, $scope)"},
    {"signal-by-add",      1, Role::signal, Operation::add,   "__hip_atomic_fetch_add($flag, (++my.signals, 1u), $order, $scope)"},
    {"signal-by-exchange", 1, Role::signal, Operation::exchange, "__hip_atomic_exchange($flag, ++my.signals, $order, $scope)"},

    {"await",        5, Role::await, Operation::load,   "__hip_atomic_load($flag, $order, $scope)"},
    {"await-by-or",  1, Role::await, Operation::bit_or, "__hip_atomic_fetch_or($flag, u32(zero), $order, $scope)"},
};

// What is written. `serial` changes with every use, and `held` is the last value read.
struct ValueRow {
  Text name;
  unsigned weight;
  Text code;
  Bits (*value)(Bits serial, Bits held);
};

inline constexpr ValueRow stored_values[] = {
    {"serial",   7, "next_serial(my)",           [](Bits serial, Bits) { return serial; }},
    {"derived",  2, "next_serial(my) + my.held", [](Bits serial, Bits held) { return serial + held; }},
    {"zero",     2, "0",                         [](Bits, Bits) { return Bits{0}; }},
    {"constant", 2, "0x0807060504030201",        [](Bits, Bits) { return Bits{0x0807060504030201}; }},
};

// The memories that a barrier's fences order.
inline constexpr Row<Space> barrier_masks[] = {
    {"none", 6, Space::generic}, {"local", 1, Space::shared}, {"global", 1, Space::global},
};

// clang-format on

// One leaf.
struct Action {
  Choice<steps> step;
  // Of an access. If it is atomic, its order adds nothing that the program relies on.
  Choice<memories> memory;
  Choice<owners> owner;
  Choice<buffers> buffer;
  Choice<columns> column;
  Choice<fields> field;
  Choice<stored_values> value;
  Choice<orders> order;
  Choice<scopes> scope;
  // Of the other steps.
  Choice<fences> fence;
  Choice<strengths> strength;
  Choice<least_scopes> least_scope;
  Choice<barrier_masks> mask;
  Choice<waits> wait;

  bool operator==(const Action&) const = default;
};

struct Composed {
  Choice<layouts> layout;
  Choice<lane_uses> lanes;  // that signal and await
  Choice<memories> flag_memory;
  std::array<Action, Flow::most_statements> actions{};  // by the number of their leaf

  [[nodiscard]] unsigned parties() const { return layout->blocks * layout->teams; }
  bool operator==(const Composed&) const = default;
};

}  // namespace cts::programs

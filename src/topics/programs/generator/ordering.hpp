// How the parties of a program synchronize, and what they report. A party is 64 threads.
#pragma once

#include <functional>

#include "calls.hpp"
#include "cts/runner/outcome.hpp"
#include "launch.hpp"

namespace cts::programs {

inline constexpr unsigned lanes_per_party = 64;
// So many copies of a program land on all of a simulator's caches.
inline constexpr unsigned instances_per_step = 3;

// A thread's result is one of these, or `took_part` plus a digest of what it read.
inline constexpr Bits left_no_result = ~Bits{0};
inline constexpr Bits gave_up = 0;
inline constexpr Bits took_part = Bits{1} << 32;

// With none, the atomic itself has the order.
inline constexpr auto fences = [] {
  std::array<Row<const FenceInfo*>, 1 + std::size(fence_table) + std::size(gnu_fence_table)> rows{};
  std::size_t count = 0;
  rows[count++] = {"none", 8, nullptr};
  const auto add = [&](const FenceInfo& row) {
    const bool is_drawn = (row.takes_order() || row.family == Family::sync) &&
                          row.scope.value_or(Scope::system) == Scope::system;
    rows[count++] = {row.name, !is_drawn ? 0U : row.fence == Fence::amdgcn ? 6U : 1U, &row};
  };
  std::ranges::for_each(fence_table, add);
  std::ranges::for_each(gnu_fence_table, add);
  return rows;
}();

// clang-format off

enum class Lanes {
  each,       // every thread has its own flag and payload
  leader,     // only the first thread takes part, so all addresses are uniform
  broadcast,  // it writes and signals, and all wait and read
  counted,    // all add to one flag, and then read what another lane wrote
};

inline constexpr Row<Lanes> lane_uses[] = {
    {"each", 4, Lanes::each},           {"leader", 3, Lanes::leader},
    {"broadcast", 2, Lanes::broadcast}, {"counted", 1, Lanes::counted},
};

// The narrowest scope that includes both ends is widened to this.
inline constexpr Row<Scope> least_scopes[] = {
    {"narrowest", 4, Scope::workgroup}, {"agent", 1, Scope::agent}, {"system", 1, Scope::system},
};

// Relaxed stands for release at one end of an edge, and for acquire at the other.
inline constexpr Row<Order> strengths[] = {
    {"least", 4, Order::relaxed}, {"acq_rel", 1, Order::acq_rel}, {"seq_cst", 1, Order::seq_cst},
};

// Each sets `met`, after at most `left` looks. A builtin gets its pointer from a variable: from a
// cast of `char*`, clang would take it to be misaligned.
inline constexpr Row<Text> waits[] = {
    {"loop",        4, "while (!(met = $look) && --left) {} $fence"},
    {"sleeping",    1, "while (!(met = $look) && --left) SLEEP(); $fence"},
    {"fenced-loop", 1, "do { met = $look; $fence } while (!met && --left);"},
    {"peek-first",  1, "auto* peeked = $flag; while (!($peek) && --left) {} met = $look; $fence"},
};

// clang-format on

struct Expectation {
  Text what;             // that a result is the digest of
  Bits stale = gave_up;  // the result of a thread that has read the oldest value
  std::function<std::string(std::size_t instance)> other_fault = {};
};

// An instance in which a thread gave up waiting is not judged.
Outcome judge_parties(const Array& results, const Array& rights, unsigned parties,
                      const Expectation& expectation);

}  // namespace cts::programs

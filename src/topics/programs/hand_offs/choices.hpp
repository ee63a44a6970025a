// A hand-off passes a payload along a chain of parties.
#pragma once

#include "topics/programs/generator/ordering.hpp"
#include "topics/programs/generator/places.hpp"

namespace cts::programs {

// clang-format off

inline constexpr Row<unsigned> lengths[] = {{"1", 5, 1}, {"2", 4, 2}, {"3", 1, 3}};

enum class Traffic {
  passed,       // the first party writes, and the last reads
  updated,      // each reads and then writes
  overwritten,  // the first reads, and must not see what the last writes
};

inline constexpr Row<Traffic> traffics[] = {
    {"passed", 4, Traffic::passed}, {"updated", 2, Traffic::updated},
    {"overwritten", 1, Traffic::overwritten},
};

struct PayloadRow {
  Text name;
  unsigned weight;
  Text type;
  unsigned bytes;
};

inline constexpr PayloadRow payloads[] = {
    {"4-bytes", 6, "u32", 4}, {"1-byte", 1, "u8", 1},       {"2-bytes", 1, "u16", 2},
    {"8-bytes", 2, "u64", 8}, {"16-bytes", 1, "u32x4", 16}, {"32-bytes", 1, "u32x8", 32},
};

// The builtins for these know one address space and one width.
enum class Path { any, buffer, load_to_shared };

// How `value` gets to the payload at `at`, or comes from there.
struct MoveRow {
  Text name;
  unsigned weight;
  Text code;
  unsigned least_bytes = 1;
  unsigned most_bytes = 32;
  Path path = Path::any;
};

inline constexpr MoveRow writers[] = {
    {"plain",       8, "*at = value"},
    {"volatile",    1, "*(volatile P*)at = value"},
    {"nontemporal", 1, "__builtin_nontemporal_store(value, at)"},
    {"atomic",      1, "__hip_atomic_store(at, value, __ATOMIC_RELAXED, WORKGROUP)", 1, 8},
    {"exchange",    1, "__hip_atomic_exchange(at, value, __ATOMIC_RELAXED, AGENT)", 4, 8},
    {"buffer",      2, "__builtin_amdgcn_raw_buffer_store_b32(value, IN_BUFFER(payloads, at), 0, 0)",
     4, 4, Path::buffer},
    {"load-to-shared", 9, "u32* const from = &staged[64 * $party + lane], * const to = at - lane; $transfer",
     4, 4, Path::load_to_shared},
};

// The builtins for that last one, without those of gfx1250.
inline constexpr auto transfers = [] {
  constexpr auto is_drawn = [](const BarrierInfo& row) { return row.instruction == "lds"; };
  std::array<Row<const BarrierInfo*>, std::ranges::count_if(barrier_table, is_drawn)> rows{};
  std::size_t count = 0;
  for (const BarrierInfo& row : barrier_table) {
    if (is_drawn(row)) rows[count++] = {row.name, 1, &row};
  }
  return rows;
}();

inline constexpr MoveRow readers[] = {
    {"plain",       8, "*at"},
    {"volatile",    1, "*(volatile P*)at"},
    {"nontemporal", 1, "__builtin_nontemporal_load(at)"},
    {"atomic",      1, "__hip_atomic_load(at, __ATOMIC_RELAXED, WORKGROUP)", 1, 8},
    {"add-zero",    1, "__hip_atomic_fetch_add(at, P(zero), __ATOMIC_RELAXED, AGENT)", 4, 8},
    {"buffer",      2, "__builtin_amdgcn_raw_buffer_load_b32(IN_BUFFER(payloads, at), 0, 0)",
     4, 4, Path::buffer},
};

// Where an edge leads: to a new block, to other waves of this block, or to the party before.
enum class Distance { block, wave, back };

inline constexpr Row<Distance> distances[] = {
    {"block", 4, Distance::block}, {"wave", 5, Distance::wave}, {"back", 2, Distance::back},
};

struct MeansRow {
  Text name;
  unsigned weight;
  Text barrier = {};           // without one, the edge is a flag
  bool all_have_fences = false;  // and not only the two parties
};

inline constexpr MeansRow means[] = {
    {"flag",          10},
    {"barrier",       2, "BARRIER();"},
    {"syncthreads",   2, "BARRIER();", true},
    {"split-barrier", 1, "__builtin_amdgcn_s_barrier_signal(-1); __builtin_amdgcn_s_barrier_wait(-1);"},
};

// Fences that add nothing to the $order beside them, and must take nothing away. $elsewhere is
// masked for the other memory, and $opposite acquires where that releases, and the reverse.
inline constexpr Row<Text> extras[] = {
    {"none",            12, "$order"},
    {"elsewhere-before", 1, "$elsewhere $order"},
    {"elsewhere-after", 1, "$order $elsewhere"},
    {"opposites",       1, "$opposite $order $opposite"},
    {"narrower-before", 1, "__builtin_amdgcn_fence(__ATOMIC_SEQ_CST, \"wavefront\"); $order"},
    {"narrower-after",  1, "$order __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, \"wavefront\");"},
    {"signal-fences",   1,
     "__atomic_signal_fence(__ATOMIC_SEQ_CST); $order __atomic_signal_fence(__ATOMIC_SEQ_CST);"},
};

// clang-format on

// How one end of an edge is ordered.
struct End {
  Choice<fences> fence;
  Choice<often> is_masked;  // the fence orders only the payload's address space
  Choice<strengths> strength;

  [[nodiscard]] Order order(Order least) const {
    return strength.is_plainest() ? least : strength->value;
  }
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

struct HandOff {
  Choice<lengths> length;
  Choice<lane_uses> lanes;
  Choice<traffics> traffic;
  Choice<payloads> payload;
  Choice<writers> writer;
  Choice<transfers> transfer;
  Choice<readers> reader;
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

}  // namespace cts::programs

// What the host hands to a collective's kernel.
#pragma once

#include <cstdint>

#include "cts/abi/common.hpp"
#include "cts/catalog/kernel_spec.hpp"

namespace cts::collective {

enum class Workload {
  broadcast,
  reduce_add,
  reduce_min,
  scan_add,
  scan_min,
  rotating_add,
  histogram,
  compaction,
  last_block,
};

// The thread of a block that takes the lead in one round.
struct Leader {
  std::uint16_t x;
  std::uint16_t y;
};

// An untyped array holds the kernel's type. The comments give the indices, the slowest first.
struct Arguments {
  const void* inputs;         // round, block, thread
  const Leader* leaders;      // round, block
  void* outputs;              // round, block, thread
  void* partials;             // round, block, slot
  void* totals;               // round, slot
  void* tickets;              // round
  void* shared_guards;        // block, side: carried to both ends of the shared cells, and back
  std::uint32_t* signatures;  // block, thread: each thread ends by writing its number
  std::uint32_t rounds;
  std::uint32_t shared_cells;
};

inline constexpr unsigned rotating_slots = 64;

// The rotating sums grow with every round, and start afresh before one could be inexact.
inline constexpr unsigned rounds_a_filling = 4;

inline constexpr unsigned histogram_bins = 64;

// Some bins are hundreds of times as likely as others.
constexpr unsigned bin_of(Bits value) { return (value & value >> 8) % histogram_bins; }

constexpr bool survives_compaction(Bits value) { return value % 4 != 0; }

// The third ticket carries across bit 32, or in an int across zero.
inline constexpr Bits first_ticket = 0xfffffffe;

constexpr KernelKey kernel_key(Workload workload, Type type) {
  return KernelKey(workload) << 8 | KernelKey(type);
}

constexpr Workload workload_in(KernelKey key) { return Workload(key >> 8); }
constexpr Type type_in(KernelKey key) { return Type(key & 255); }

}  // namespace cts::collective

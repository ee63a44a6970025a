// What faults remember between instructions.
#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "faults/history.hpp"
#include "faults/late_stores.hpp"

namespace hipsim {

struct FaultState {
  History history;
  LateStores late_stores;
  // The host's regions at the last kernel boundary, by address. hipsim cannot see the host store.
  std::map<u64, std::vector<std::byte>> host_memory;
  // For accesses that take two turns: what a lane first loaded, and who has stored half a cell.
  std::map<std::pair<u64, unsigned>, u64> first_loads;
  std::unordered_map<const std::byte*, u64> half_stored_by;
};

inline FaultState& state_of(const Access& access) { return *access.hardware().fault_state; }

// The scheduler calls these, on a machine with a fault.
void after_turn(Hardware& hardware);
void after_block(Hardware& hardware, const Block& block);
void after_kernel(Hardware& hardware);

}  // namespace hipsim

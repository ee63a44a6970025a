// The parts of the oracle. Each returns what is wrong, or nothing.
#pragma once

#include <optional>
#include <string>

#include "cts/runner/outcome.hpp"
#include "topics/values/planning/plan.hpp"

namespace cts::values {

using Complaint = std::optional<std::string>;

// One cell of one run.
struct CellView {
  const Plan& plan;
  const Observation& seen;
  const Cell& cell;
  std::span<const Slot> members = plan.members_of(cell);
  Bits final = read_cell(seen.image, cell, plan.kernel.type);

  std::string describe(Bits value) const;
  std::string describe_cell() const;
  std::string describe_step(Slot slot) const;  // who ran it, with what, and what it returned
  std::string blame(Slot slot, const std::string& why) const;
};

// "block 1, wave 0, lane 5, round 2", and the participant if there are several.
std::string describe_slot(const Layout& layout, Slot slot);

// Every thread ran, and nothing changed but active lanes' cells and result slots.
std::optional<Outcome> check_footprint(const Plan& plan, const Observation& seen);

Complaint check_final_value(const CellView& view);
Complaint check_loaded_values(const CellView& view);

// The value that each member replaced, where the function returns the new one instead. If the
// returned values fit any serial order, these do.
std::vector<Bits> infer_old_values(const CellView& view);

// Whether one thread has the cell to itself, so that the order of its operations is known.
bool is_private(const CellView& view);

bool same_thread(const Layout& layout, Slot first, Slot second);

}  // namespace cts::values

// Operands that tell each operation from every other, and that keep changing the cell: a race
// shows only in an operation that changes memory. Floats stay finite and normal here.
#pragma once

#include <optional>
#include <span>

#include "cts/abi/values.hpp"
#include "cts/catalog/operations.hpp"
#include "cts/random.hpp"

namespace cts::values {

// What a generator has to fill in for one cell.
struct Draw {
  Format format;
  Random& random;
  std::span<Step> active;        // roughly in the order in which they will run
  std::span<Step> inactive;      // these get operands that would do visible harm
  std::size_t operations;        // more than active.size() where a wave's lanes share one operand
  unsigned variant;              // counts the plan's cells, so that each can try something else
  bool old_values_seen;          // if not, the oracle has to know the possible endings beforehand
  std::optional<Bits> constant;  // the kernel ignores the steps' operands and uses this
};

// Fills in the operands, and returns the cell's initial value.
Bits generate_operands(Operation operation, const Draw& draw);

}  // namespace cts::values

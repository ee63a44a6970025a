// Operands that tell each operation from every other, and that keep changing the cell: a race
// shows only in an operation that changes memory. Floats stay finite and normal here.
#pragma once

#include "cts/operations.hpp"

namespace cts::recipes {

Bits any_values(const Draw& draw);
Bits replacements(const Draw& draw);
Bits loads_and_stores(const Draw& draw);
Bits hits_and_misses(const Draw& draw);
Bits exact_sums(const Draw& draw);
Bits bits_to_set(const Draw& draw);
Bits bits_to_clear(const Draw& draw);
Bits nand_masks(const Draw& draw);
Bits falling(const Draw& draw);
Bits rising(const Draw& draw);
Bits increment_limits(const Draw& draw);
Bits decrement_limits(const Draw& draw);

}  // namespace cts::recipes

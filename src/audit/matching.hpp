// Gives each instruction of a function the demand of the IR's operation that it came from.
#pragma once

#include <set>

#include "cts/audit/numbered_ir.hpp"

namespace cts::audit {

// Returns the numbers of the synchronizing operations for which it finds no instruction. In a block
// of one wave, a workgroup's scope is the wave's, and a barrier needs no instruction.
std::set<unsigned> match(Listing& listing, const NumberedIr& ir, const NumberedFunction& function,
                         bool is_one_wave);

// Moves each fence of a matched listing from its debug label to where the code has it.
void place_fences(Listing& listing);

}  // namespace cts::audit

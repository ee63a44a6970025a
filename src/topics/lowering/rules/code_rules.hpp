// The rules for a probe's machine code.
#pragma once

#include <stdexcept>

#include "cts/audit/memory_models.hpp"
#include "topics/lowering/reading/instructions.hpp"
#include "topics/lowering/reading/ir.hpp"

namespace cts::lowering {

using audit::MemoryModel;

// The rules cannot be applied to this listing, which is no fault of the compiler's.
struct Unreadable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

Violations check_amdgpu(const Probe& probe, Listing listing, const MemoryModel& model);

// Order and scope only; the rest is up to NVIDIA's assembler.
Violations check_ptx(const Probe& probe, const Listing& listing);

}  // namespace cts::lowering

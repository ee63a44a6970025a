// Finds a probe's instructions in its kernel's assembly, AMDGPU or PTX.
#pragma once

#include <map>
#include <string_view>

#include "cts/audit/listing.hpp"
#include "topics/lowering/probes/probe.hpp"

namespace cts::lowering {

using audit::Instruction;
using audit::Listing;
using audit::Places;

// The text of each kernel in a file of PTX, by name.
std::map<std::string_view, std::string_view> ptx_kernels_in(std::string_view file);

Listing read_ptx(std::string_view body);
Instruction read_ptx_instruction(std::string_view text);
Scope ptx_scope(const Instruction& instruction);

// A comment in AMDGPU assembly. The accesses before it fetch the kernel's arguments.
inline constexpr std::string_view start_marker = "; the probe starts";

// Takes their address space from those accesses. `listing` was read from `body`.
void hide_arguments(Listing& listing, std::string_view body);

// Of an AMDGPU instruction. PCIe carries only integer add, swap and compare-and-swap.
bool needs_more_than_pcie(const Instruction& instruction);
bool works_on_floats(const Instruction& atomic);

Places accesses(const Listing& listing, Instruction::Kind kind, Space space, unsigned width);

// The instructions that the probe's access became. There can be one for each address space.
Places atomics_of(const Probe& probe, const Listing& listing);

}  // namespace cts::lowering

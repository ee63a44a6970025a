// What the instructions of one function in LLVM IR ask of the machine code.
#pragma once

#include <optional>
#include <vector>

#include "cts/audit/numbered_ir.hpp"

namespace cts::audit {

// One for each line of the function, from its header on; none where that leaves memory alone.
std::vector<std::optional<IrOperation>> operations_of(const Words& lines, std::string_view module,
                                                      const NumberedIr::Definitions& definitions);

// Empty if there is none.
std::string_view definition_of(std::string_view name, const NumberedIr::Definitions& definitions);

}  // namespace cts::audit

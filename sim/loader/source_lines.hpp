// From an address in a code object to its source, by ROCm's own code object manager.
#pragma once

#include <string>
#include <vector>

#include "loader/bytes.hpp"

namespace hipsim {

// "FILE:LINE" of the instruction, and then of each call that it was inlined into. Empty for code
// that was compiled without -g.
std::vector<std::string> source_lines(Bytes code_object, u64 address);

}  // namespace hipsim

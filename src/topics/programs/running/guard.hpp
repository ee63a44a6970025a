// Keeps programs off a real GPU if the compiler is known to make them fault or hang.
#pragma once

#include <optional>

#include "cts/compiler/compiler.hpp"
#include "topics/programs/generator/program.hpp"

namespace cts::programs {

// A skip that names the bug, unless its witness shows that the compiler is free of it. Throws
// MachineError.
std::optional<Outcome> unless_harmless(const Program& program, const Compiler& compiler);

}  // namespace cts::programs

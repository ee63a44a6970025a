// From what a check's kernel was compiled to, to its outcome.
#pragma once

#include <string>
#include <string_view>

#include "checks.hpp"
#include "cts/lowering_ir.hpp"

namespace cts::lowering {

Outcome judge_ir(const Check& check, const Compiler& compiler, const IrFunction& function);
Outcome judge_code(const Check& check, const Compiler& compiler, std::string_view body);

// Starts with every rule that is broken, so that a known issue can excuse some and no others.
std::string describe(const Violations& violations);

}  // namespace cts::lowering

// From what a check's kernel was compiled to, to its outcome.
#pragma once

#include <string>
#include <string_view>

#include "topics/lowering/probes/checks.hpp"
#include "topics/lowering/reading/instructions.hpp"
#include "topics/lowering/reading/ir.hpp"

namespace cts::lowering {

Outcome judge_ir(const Check& check, const Compiler& compiler, const IrFunction& function);
// `listing` was read from `body`.
Outcome judge_code(const Check& check, const Compiler& compiler, std::string_view body,
                   Listing listing);

// The same from the kernel's assembly alone, without what its IR asks for.
Outcome judge_assembly(const Check& check, const Compiler& compiler, std::string_view body);

// A failure that lists every broken rule, so that a known issue can waive some and no others.
Outcome broke(FailureKind kind, const Violations& violations);

}  // namespace cts::lowering

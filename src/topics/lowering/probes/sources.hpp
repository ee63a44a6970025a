// Writes the HIP source of the checks. It is valid CUDA for clang too.
#pragma once

#include <string>
#include <string_view>

#include "checks.hpp"

namespace cts::lowering {

// What a wrapper's probe calls instead, where the headers have no such overload.
inline constexpr std::string_view absence_marker = "cts_absent";

// What comes before the checks' functions, once in a batch.
std::string prelude(Headers headers, const Release& release);

std::string source_of(const Check& check, const Compiler& compiler, const std::string& symbol);

// The variable that the call with this index works on, in a check of a builtin's IR.
std::string cell_symbol(std::size_t index);

// Without optimization, a load or store of the stack looks like one through a generic pointer.
bool hides_among_stack_accesses(const Probe& probe, const Compiler& compiler);

// Whether a compiler that has the function may still not take this call of it.
bool may_be_refused(const KernelSpec& call);

}  // namespace cts::lowering

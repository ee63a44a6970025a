// Lowering checks: what a compiler makes of each function, in LLVM IR and in machine code.
#pragma once

#include <string_view>
#include <vector>

#include "cts/catalog/barriers.hpp"
#include "cts/catalog/kernel_spec.hpp"
#include "cts/runner/case.hpp"

namespace cts::lowering {

// A row of the table of functions, a fence or a barrier.
struct Function {
  std::string_view name;
  Family family;  // all wrappers count as one; a family's kernels are compiled together
  Api api = {};
  const FenceInfo* fence = nullptr;
  const BarrierInfo* barrier = nullptr;

  [[nodiscard]] bool is_api() const { return fence == nullptr && barrier == nullptr; }
};

const std::vector<Function>& functions();

// Of what each function compiles to.
inline bool is_in_table(const Function& function) {
  return function.is_api() && !info(function.api).is_spelling();
}

// Either all cases, or only those that the table of scripts/compiles-to reads, with no verdict on
// their code.
enum class Purpose { rules, table };

// The function's cases on each target. The `selected` functions are all those that this process
// tests. Throws BadInput if the compiler is no clang, or rejects a target.
std::vector<Case> list_cases(const Setup& setup, const Function& function,
                             const std::vector<const Function*>& selected, Purpose purpose);

}  // namespace cts::lowering

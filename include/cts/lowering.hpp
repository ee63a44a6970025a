// Lowering checks: what a compiler makes of each function, in LLVM IR and in machine code.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "cts/kernel_spec.hpp"

namespace cts::lowering {

struct Fence {
  std::string_view name;
  Family family;
  std::string_view arguments;  // can use order, scope and scope_name
  std::optional<Scope> scope;  // where the name decides it; the order is then seq_cst
};

inline constexpr Fence fences[] = {
    {"__builtin_amdgcn_fence", Family::builtin, "(order, scope_name)", {}},
    {"__scoped_atomic_thread_fence", Family::scoped, "(order, scope)", {}},
    {"__threadfence_block", Family::wrapper, "()", Scope::workgroup},
    {"__threadfence", Family::wrapper, "()", Scope::agent},
    {"__threadfence_system", Family::wrapper, "()", Scope::system},
};

// A row of the table of functions, or a fence.
struct Function {
  std::string_view name;
  Family family;  // builtin, scoped or wrapper; a family's kernels are compiled together
  Api api = {};
  const Fence* fence = nullptr;
};

const std::vector<Function>& functions();

// Calls run_case() for each of the function's cases on each target. The `selected` functions are
// all those that this process tests. Throws BadInput if the compiler is no clang, or rejects a
// target.
void run_cases(const Function& function, const std::vector<const Function*>& selected);

}  // namespace cts::lowering

// The catalog's functions, fences and types as HIP source, for what is compiled at run time.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cts/catalog/releases.hpp"

namespace cts {

// What to put for the variables that the catalog's calls use.
struct CallVariables {
  std::string_view cell = "cell";
  std::string_view operand = "operand";
  std::string_view other = "other";
};

std::string spell_order(Order order);
// As that family's builtins take it.
std::string spell_scope(Family family, Scope scope);

// "__hip_atomic_load(cell, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT)"
std::string spell_call(const KernelSpec& call, const CallVariables& variables = {});
// Each of the masks is one of fence_masks.
std::string spell_fence(const FenceInfo& fence, Order order, Scope scope,
                        const std::vector<std::string_view>& masks = {});
// As that function takes it: a builtin's half is _Float16, and a wrapper's is __half.
std::string_view spell_type(Type type, Api api, bool cuda = false);

// What builtins' calls and types use besides clang's own words. Each definition has a line.
std::string builtin_prelude(const Release& release);

// Whether the call leaves the value that it read in `other`, and does not return it.
bool reads_into_other(Api api);

}  // namespace cts

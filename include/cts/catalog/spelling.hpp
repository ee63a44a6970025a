// The catalog's functions, fences and types as HIP source, for what is compiled at run time.
#pragma once

#include <string>
#include <string_view>

#include "cts/catalog/fences.hpp"
#include "cts/catalog/kernel_spec.hpp"

namespace cts {

// What to put for the variables that the catalog's calls use.
struct CallVariables {
  std::string_view cell = "cell";
  std::string_view operand = "operand";
  std::string_view other = "other";
};

// "__hip_atomic_load(cell, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT)"
std::string spell_call(const KernelSpec& call, const CallVariables& variables = {});
std::string spell_fence(const FenceInfo& fence, Order order, Scope scope);
std::string_view spell_type(Type type, bool cuda = false);

// Whether the call leaves the value that it read in `other`, and does not return it.
bool reads_into_other(Api api);

}  // namespace cts

// The fences under test.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "cts/catalog/axes.hpp"
#include "cts/catalog/functions.hpp"

namespace cts {

// The three __threadfence functions count as one fence, whose scope picks the name.
enum class Fence : std::uint8_t { none, threadfence, amdgcn, scoped };

struct FenceInfo {
  std::string_view name;
  Fence fence;
  Family family;
  std::string_view arguments;  // can use order, scope and scope_name
  std::optional<Scope> scope;  // where the name decides it; the order is then seq_cst
};

inline constexpr FenceInfo fence_table[] = {
    {"__builtin_amdgcn_fence", Fence::amdgcn, Family::builtin, "(order, scope_name)", {}},
    {"__scoped_atomic_thread_fence", Fence::scoped, Family::scoped, "(order, scope)", {}},
    {"__threadfence_block", Fence::threadfence, Family::wrapper, "()", Scope::workgroup},
    {"__threadfence", Fence::threadfence, Family::wrapper, "()", Scope::agent},
    {"__threadfence_system", Fence::threadfence, Family::wrapper, "()", Scope::system},
};

// Null if no function gives that fence at that scope.
constexpr const FenceInfo* find_fence(Fence fence, Scope scope) {
  for (const FenceInfo& row : fence_table) {
    if (row.fence == fence && row.scope.value_or(scope) == scope) return &row;
  }
  return nullptr;
}

}  // namespace cts

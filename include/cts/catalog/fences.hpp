// The fences under test.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "cts/catalog/axes.hpp"
#include "cts/catalog/functions.hpp"

namespace cts {

// The three __threadfence functions count as one fence, whose scope picks the name.
enum class Fence : std::uint8_t { none, threadfence, amdgcn, scoped, gnu };

struct FenceInfo {
  std::string_view name;
  Fence fence;
  Family family;
  std::string_view arguments;  // can use order, scope and scope_name
  std::optional<Scope> scope;  // where the name decides it

  // If not, it is seq_cst.
  constexpr bool takes_order() const { return arguments.starts_with("(order"); }
};

inline constexpr FenceInfo fence_table[] = {
    {"__builtin_amdgcn_fence", Fence::amdgcn, Family::builtin, "(order, scope_name)", {}},
    {"__scoped_atomic_thread_fence", Fence::scoped, Family::scoped, "(order, scope)", {}},
    {"__threadfence_block", Fence::threadfence, Family::wrapper, "()", Scope::workgroup},
    {"__threadfence", Fence::threadfence, Family::wrapper, "()", Scope::agent},
    {"__threadfence_system", Fence::threadfence, Family::wrapper, "()", Scope::system},
};

// These have no compiled-in litmus kernels. Each is __scoped_atomic_thread_fence at one scope.
inline constexpr FenceInfo gnu_fence_table[] = {
    {"__atomic_thread_fence", Fence::gnu, Family::gnu, "(order)", Scope::system},
    {"__atomic_signal_fence", Fence::gnu, Family::gnu, "(order)", Scope::singlethread},
    {"__c11_atomic_thread_fence", Fence::gnu, Family::c11, "(order)", Scope::system},
    {"__c11_atomic_signal_fence", Fence::gnu, Family::c11, "(order)", Scope::singlethread},
    {"__sync_synchronize", Fence::gnu, Family::sync, "()", Scope::system},
};

// Further arguments of __builtin_amdgcn_fence, each of which names a memory that it has to order.
struct FenceMask {
  std::string_view name;
  Space space;
};

inline constexpr FenceMask fence_masks[] = {{"global", Space::global}, {"local", Space::shared}};

// Null if no function gives that fence at that scope.
constexpr const FenceInfo* find_fence(Fence fence, Scope scope) {
  for (const FenceInfo& row : fence_table) {
    if (row.fence == fence && row.scope.value_or(scope) == scope) return &row;
  }
  return nullptr;
}

}  // namespace cts

// The functions under test, as data. The rows are in the files *functions.inc.
#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <optional>
#include <string_view>

#include "cts/catalog/axes.hpp"
#include "cts/catalog/operations.hpp"
#include "cts/catalog/types.hpp"

namespace cts {

enum class Family {
  builtin,
  scoped,
  gnu,
  c11,
  opencl,
  sync,
  amdgcn,
  wrapper,
  system_wrapper,
  unsafe_wrapper
};

// The tag that a family's tests share.
constexpr std::string_view tag_of(Family family) {
  constexpr std::string_view tags[] = {"builtin", "scoped", "gnu",    "c11",
                                       "opencl",  "sync",   "amdgcn", "wrapper"};
  return tags[static_cast<int>(std::min(family, Family::wrapper))];
}

enum class Returns {
  nothing,
  old_value,
  new_value,
  success,         // a flag, with the value seen left in `expected`
  weak_success,    // the same, and it may fail spuriously
  either_success,  // weak or strong, as an argument says
  truth,           // only whether the cell held what was expected, or else anything but zero
};

// The prefix keeps the builtins' names, which are reserved words, out of the enumerators.
enum class Api : std::uint8_t {
#define CTS_API(name, ...) api_##name,
#include "cts/catalog/functions.inc"
// These come last.
#include "cts/catalog/amdgcn_functions.inc"
#include "cts/catalog/language_functions.inc"
#undef CTS_API
};

// The build has kernels of so many, which come first. The others are compiled at run time.
inline constexpr std::size_t built_in_count =
    static_cast<std::size_t>(Api::api___builtin_amdgcn_atomic_inc32);

struct ApiInfo {
  Api api;
  std::string_view name;
  Operation operation;
  Family family;
  Returns returns;
  TypeSet types;
  std::string_view call;

  // If not, it needs HIP's headers.
  constexpr bool is_builtin() const { return family < Family::wrapper; }
  constexpr bool is_built_in() const { return static_cast<std::size_t>(api) < built_in_count; }
  // It stands for an atomic that another family has too, and so needs few tests of its own.
  constexpr bool is_spelling() const { return family > Family::gnu && family < Family::amdgcn; }
  constexpr bool is_operator() const { return name.starts_with("_Atomic_"); }
  constexpr bool uses(std::string_view word) const { return call.find(word) != call.npos; }
  constexpr bool takes_order() const {
    return family <= Family::gnu || (is_builtin() && uses("order"));
  }
  constexpr bool takes_scope() const {
    return family <= Family::scoped || (family != Family::gnu && is_builtin() && uses("scope)")) ||
           (family == Family::amdgcn && uses("scope_name"));
  }
  // Of a function that takes none.
  constexpr Order fixed_order() const {
    if (!is_spelling() || takes_order()) return Order::relaxed;
    if (!name.starts_with("__sync_lock_")) return Order::seq_cst;
    return operation == Operation::store ? Order::release : Order::acquire;
  }
  // Of a function that changes its cell, and takes none.
  constexpr std::optional<int> fixed_operand() const {
    if (operation == Operation::load || uses("operand")) return std::nullopt;
    return operation == Operation::store ? 0 : 1;
  }
  // In every release that has it. Some take it in only a few.
  constexpr bool takes_volatile() const {
    return family < Family::amdgcn || uses("is_volatile") ||
           (family == Family::amdgcn && info(operation).kind == OperationInfo::wrapping);
  }
  // Whether its cell may be there.
  constexpr bool reaches(Space space) const {
    // A value that is passed by its address would have to be in the same buffer.
    if (space == Space::buffer) return family < Family::amdgcn && !uses("&operand");
    if (family != Family::amdgcn || name.starts_with("__builtin_amdgcn_atomic_")) return true;
    if (uses("_cooperative_") || uses("_flat_load_")) return space == Space::generic;
    if (name.starts_with("__builtin_amdgcn_flat_")) return true;
    return space == (name.starts_with("__builtin_amdgcn_ds_") ? Space::shared : Space::global);
  }
  // A builtin that takes float takes _Float16 and __bf16 too, which the build has no kernels of.
  constexpr bool takes(Type type) const {
    const bool is_narrow_float = type == Type::f16 || type == Type::bf16;
    return types.contains(is_narrow_float && family < Family::amdgcn ? Type::f32 : type);
  }
  constexpr bool takes(Scope scope) const {
    return family != Family::opencl || (scope != Scope::singlethread && scope != Scope::cluster);
  }
  // Its cell is a vector of so many of its type.
  constexpr unsigned elements() const {
    if (family != Family::amdgcn || !is_load_or_store()) return 1;
    return uses("16B") || uses("b128") ? 4 : uses("8B") || uses("b64") ? 2 : 1;
  }
  constexpr bool is_load_or_store() const { return info(operation).kind == OperationInfo::access; }
  constexpr bool returns_flag() const {
    return returns == Returns::success || returns == Returns::weak_success ||
           returns == Returns::either_success;
  }
};

namespace types {  // where the rows find the names of their type sets

inline constexpr ApiInfo api_table[] = {
#define CTS_API(name, operation, family, returns, type_set, call) \
  {Api::api_##name, #name, Operation::operation, Family::family, Returns::returns, type_set, #call},
#include "cts/catalog/functions.inc"
// These come last.
#include "cts/catalog/amdgcn_functions.inc"
#include "cts/catalog/language_functions.inc"
#undef CTS_API
};

}  // namespace types

using types::api_table;
inline constexpr std::size_t api_count = std::size(api_table);

constexpr const ApiInfo& info(Api api) { return api_table[static_cast<std::size_t>(api)]; }

}  // namespace cts

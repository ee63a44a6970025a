// The functions under test, as data. The rows are in functions.inc.
#pragma once

#include <cstddef>
#include <iterator>
#include <string_view>

#include "cts/catalog/operations.hpp"
#include "cts/catalog/types.hpp"

namespace cts {

enum class Family { builtin, scoped, wrapper, system_wrapper, unsafe_wrapper };

// The tag that a family's tests share.
constexpr std::string_view tag_of(Family family) {
  if (family == Family::builtin) return "builtin";
  return family == Family::scoped ? "scoped" : "wrapper";
}

enum class Returns {
  nothing,
  old_value,
  new_value,
  success,         // a flag, with the value seen left in `expected`
  weak_success,    // the same, and it may fail spuriously
  either_success,  // weak or strong, as an argument says
};

// The prefix keeps the builtins' names, which are reserved words, out of the enumerators.
enum class Api : std::uint8_t {
#define CTS_API(name, ...) api_##name,
#include "cts/catalog/functions.inc"
#undef CTS_API
};

struct ApiInfo {
  std::string_view name;
  Operation operation;
  Family family;
  Returns returns;
  TypeSet types;
  std::string_view call;

  constexpr bool takes_order_and_scope() const {
    return family == Family::builtin || family == Family::scoped;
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
  {#name, Operation::operation, Family::family, Returns::returns, type_set, #call},
#include "cts/catalog/functions.inc"
#undef CTS_API
};

}  // namespace types

using types::api_table;
inline constexpr std::size_t api_count = std::size(api_table);

constexpr const ApiInfo& info(Api api) { return api_table[static_cast<std::size_t>(api)]; }

}  // namespace cts

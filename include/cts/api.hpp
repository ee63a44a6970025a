// The functions under test, as data. The rows are in apis.inc.
#pragma once

#include <cstddef>
#include <iterator>
#include <string_view>

#include "cts/value_type.hpp"

namespace cts {

enum class Operation {
  load,
  store,
  exchange,
  compare_exchange,
  add,
  sub,
  bit_and,
  bit_or,
  bit_xor,
  bit_nand,
  min,
  max,
  inc,
  dec,
};

enum class Family { builtin, scoped, wrapper, system_wrapper, unsafe_wrapper };

enum class Returns {
  nothing,
  old_value,
  new_value,
  success,         // a flag, with the value seen left in `expected`
  weak_success,    // the same, and it may fail spuriously
  either_success,  // weak or strong, as an argument says
};

// The prefix keeps the builtins' names, which are reserved words, out of the enumerators.
enum class Api {
#define CTS_API(name, ...) api_##name,
#include "cts/apis.inc"
#undef CTS_API
};

struct ApiInfo {
  std::string_view name;
  Operation operation;
  Family family;
  Returns returns;
  TypeSet types;

  constexpr bool takes_order_and_scope() const {
    return family == Family::builtin || family == Family::scoped;
  }
  constexpr bool is_load_or_store() const {
    return operation == Operation::load || operation == Operation::store;
  }
  constexpr bool returns_flag() const { return returns >= Returns::success; }
};

namespace types {  // where the rows find the names of their type sets

inline constexpr ApiInfo api_table[] = {
#define CTS_API(name, operation, family, returns, type_set, call) \
  {#name, Operation::operation, Family::family, Returns::returns, type_set},
#include "cts/apis.inc"
#undef CTS_API
};

}  // namespace types

using types::api_table;
inline constexpr std::size_t api_count = std::size(api_table);

constexpr const ApiInfo& info(Api api) { return api_table[static_cast<std::size_t>(api)]; }

}  // namespace cts

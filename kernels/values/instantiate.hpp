// Instantiates and registers the kernels of one file.
#pragma once

#include <array>
#include <utility>

#include "cts/abi/value_kernels.hpp"
#include "kernel.hpp"

namespace cts::values {

// A file's share of the kernels. The any_memory files have flags of their own. The rest of the
// split is for compile time, which in clang 15 grows with the square of a file's kernels.
enum class Unit {
  arithmetic,
  bitwise,
  exchange,
  compare_exchange,
  compare_exchange_weak,
  min_max,
  scoped_fetch,
  scoped_other,
  scoped_subword,
  subword,
  gnu,
  gnu_subword,
  half,
  any_memory,
  subword_any_memory,
  wrapper_any_memory,
};

constexpr Unit unit_of(Api api, Type type, bool any_memory) {
  const ApiInfo& row = info(api);
  if (any_memory && promises_any_memory(api, type)) return Unit::wrapper_any_memory;
  if (!any_memory && row.family == Family::gnu) {
    return types::subwords.contains(type) ? Unit::gnu_subword : Unit::gnu;
  }
  if (!any_memory && products::is_sampled({api, type})) return Unit::scoped_subword;
  if (types::subwords.contains(type)) return any_memory ? Unit::subword_any_memory : Unit::subword;
  if (any_memory) return Unit::any_memory;
  if (types::halves.contains(type)) return Unit::half;
  const OperationInfo& operation = info(row.operation);
  if (row.family == Family::scoped)
    return operation.computes() ? Unit::scoped_fetch : Unit::scoped_other;
  if (row.returns == Returns::weak_success) return Unit::compare_exchange_weak;
  if (row.operation == Operation::compare_exchange) return Unit::compare_exchange;
  if (!operation.computes()) return Unit::exchange;
  if (operation.kind == OperationInfo::min_max) return Unit::min_max;
  return operation.kind == OperationInfo::bitwise ? Unit::bitwise : Unit::arithmetic;
}

// What a file has built depends on its macros, hence the internal linkage.
namespace {

struct KeyList {
  KernelKey keys[256] = {};
  std::size_t size = 0;
};

// A kernel that two products share is listed twice, and still instantiated once.
constexpr KeyList list_keys(Api api, Type type, bool any_memory) {
  KeyList list;
  const auto add = [&](const KernelSpec& spec) { list.keys[list.size++] = key_of(spec); };
  if (any_memory) {
    for_each_kernel(Product::any_memory, api, type, add);
  } else {
    for (const Product product : {Product::shapes, Product::scopes, Product::orders}) {
      for_each_kernel(product, api, type, add);
    }
  }
  return list;
}

template <Api api, Type type, bool any_memory>
void register_api_and_type() {
  static constexpr KeyList list = list_keys(api, type, any_memory);
  []<std::size_t... index>(std::index_sequence<index...>) {
    register_keys<list.keys[index]...>("values");
  }(std::make_index_sequence<list.size>());
}

struct ApiAndType {
  Api api;
  Type type;
};

struct Members {
  ApiAndType pairs[built_in_count * type_table.size()] = {};
  std::size_t size = 0;
};

constexpr Members members_of(Unit unit, bool any_memory) {
  Members members;
  for (std::size_t api = 0; api < built_in_count; ++api) {
    for (std::size_t type = 0; type < type_table.size(); ++type) {
      const ApiAndType pair{static_cast<Api>(api), static_cast<Type>(type)};
      if (!info(pair.api).types.contains(pair.type)) continue;
      if (unit_of(pair.api, pair.type, any_memory) == unit) members.pairs[members.size++] = pair;
    }
  }
#ifdef __clang_analyzer__
  // clang-tidy would spend minutes on saying the same of every instance.
  if (members.size > 4) members.size = 4;
#endif
  return members;
}

template <Unit unit>
bool register_unit() {
  static constexpr bool any_memory = unit == Unit::any_memory || unit == Unit::subword_any_memory ||
                                     unit == Unit::wrapper_any_memory;
  static constexpr Members members = members_of(unit, any_memory);
  []<std::size_t... index>(std::index_sequence<index...>) {
    for (const auto register_pair :
         {register_api_and_type<members.pairs[index].api, members.pairs[index].type,
                                any_memory>...}) {
      register_pair();
    }
  }(std::make_index_sequence<members.size>());
  return true;
}

}  // namespace

}  // namespace cts::values

// The catalog's functions and types as tables, and the source of a call.
#pragma once

#include <algorithm>
#include <array>
#include <string>

#include "cts/catalog/numbers.hpp"
#include "dialect.hpp"
#include "rows.hpp"

namespace cts::programs {

// Only gfx1250 has AMDGPU's own loads and stores, and no machine of the project can run its code.
constexpr bool has_programs(const ApiInfo& api) {
  return api.family != Family::amdgcn || !api.is_load_or_store();
}

// The wrappers are never drawn, since their headers take as long to compile as fifty programs. A
// test of their own asks for each by name.
constexpr auto functions_that(bool (*fit)(const ApiInfo&), Api plainest, unsigned its_weight) {
  std::array<Row<Api>, api_count> rows{};
  for (std::size_t i = 0; i < api_count; ++i) {
    const ApiInfo& api = api_table[i];
    const bool is_drawn = api.is_builtin() && has_programs(api) && fit(api);
    rows[i] = {api.name, !is_drawn ? 0U : api.family == Family::builtin ? 4U : 1U, Api(i)};
  }
  std::swap(rows[0], rows[static_cast<std::size_t>(plainest)]);
  rows[0].weight = its_weight;
  return rows;
}

// A flag may have to be an unsigned int.
constexpr bool can_signal(const ApiInfo& api) {
  return api.types.contains(Type::u32) && api.operation != Operation::load && !api.is_spelling();
}

// It has to look at a flag again and again.
constexpr bool can_poll(const ApiInfo& api) {
  const OperationInfo& what = info(api.operation);
  return api.types.contains(Type::u32) && !api.is_spelling() &&
         (api.operation == Operation::load || what.has_identity ||
          what.kind == OperationInfo::swap || what.kind == OperationInfo::min_max);
}

inline constexpr auto functions =
    functions_that([](const ApiInfo&) { return true; }, Api::api___hip_atomic_fetch_add, 12);
inline constexpr auto signals = functions_that(can_signal, Api::api___hip_atomic_store, 34);
inline constexpr auto polls = functions_that(can_poll, Api::api___hip_atomic_load, 40);

struct TypeRow {
  Text name;
  unsigned weight;
  Type value;  // whose arithmetic it has
  // If this is not empty, only the call has that type. The rest of the program has its bits.
  Text spelling = {};
  bool (*suits)(const ApiInfo&) = nullptr;  // if not every function that takes `value`

  [[nodiscard]] constexpr bool is_taken_by(const ApiInfo& api) const {
    if (!has_programs(api) || (!spelling.empty() && !api.is_builtin())) return false;
    if (!api.is_built_in() && !api.takes(value)) return false;
    return suits != nullptr ? api.family != Family::amdgcn && suits(api) : api.takes(value);
  }
  [[nodiscard]] constexpr Type carrier() const {
    if (spelling.empty()) return value;
    const unsigned bytes = info(value).bytes();
    return bytes == 1 ? Type::u8 : bytes == 2 ? Type::u16 : bytes == 4 ? Type::u32 : Type::u64;
  }
  [[nodiscard]] constexpr bool is_bool() const { return spelling == "bool"; }
  [[nodiscard]] constexpr bool is_class() const { return name.ends_with("struct"); }
  [[nodiscard]] constexpr bool is_pointer() const { return spelling.ends_with('*'); }
  // If not, most bit patterns are invalid, or no ordinary numbers.
  [[nodiscard]] constexpr bool takes_any_bits() const {
    return !is_bool() && !types::halves.contains(value);
  }
};

constexpr bool moves(const ApiInfo& api) { return !info(api.operation).computes(); }

// Nothing converts an _Atomic class back to the class.
constexpr bool moves_classes(const ApiInfo& api) {
  return moves(api) && api.takes(Type::f32) &&
         (!api.is_operator() || api.operation != Operation::load);
}

constexpr bool takes_pointers(const ApiInfo& api) {
  if (api.returns == Returns::truth) return false;
  // In C++, an _Atomic pointer has ++ and --, but no += and -=.
  if (api.is_operator() && !moves(api)) return api.fixed_operand().has_value();
  return moves(api) ||
         (info(api.operation).kind == OperationInfo::arithmetic && api.family != Family::sync);
}

constexpr bool takes_enums(const ApiInfo& api) {
  return api.returns != Returns::truth && (moves(api) || !api.is_operator());
}

// An operator converts its result to bool, and a builtin does not.
constexpr bool keeps_truth(const ApiInfo& api) {
  if (api.is_operator()) return !api.fixed_operand();
  return moves(api) || (info(api.operation).kind == OperationInfo::bitwise &&
                        api.operation != Operation::bit_nand);
}

// What the catalog's types lack, or have only from HIP's headers.
// clang-format off
inline constexpr TypeRow other_types[] = {
    {"_Float16",       1, Type::f16,    "_Float16"},
    {"__bf16",         1, Type::bf16,   "__bf16"},
    {"half2",          1, Type::f16x2,  "f16x2"},
    {"bfloat162",      1, Type::bf16x2, "bf16x2"},
    {"bool",           1, Type::u8,     "bool",         keeps_truth},
    {"enum",           1, Type::i16,    "Enum",         takes_enums},
    {"pointer",        1, Type::u64,    "int*",         takes_pointers},
    {"2-byte-struct",  1, Type::u16,    "TwoBytes",     moves_classes},
    {"4-byte-struct",  1, Type::u32,    "TwoShorts",    moves_classes},
    {"8-byte-struct",  1, Type::u64,    "TwoWords",     moves_classes},
};
// clang-format on

constexpr auto types_with(unsigned weight_of_plainest, bool is_of_flags) {
  std::array<TypeRow, static_cast<std::size_t>(Type::f16) + std::size(other_types)> rows{};
  std::size_t count = 0;
  for (; Type(count) != Type::f16; ++count) {
    rows[count] = {type_table[count].name, types::numbers.contains(Type(count)) ? 3U : 2U,
                   Type(count)};
  }
  for (TypeRow row : other_types) {
    if (is_of_flags && (!row.takes_any_bits() || row.is_pointer())) row.weight = 0;
    rows[count++] = row;
  }
  std::swap(rows[0], rows[static_cast<std::size_t>(Type::u32)]);
  rows[0].weight = weight_of_plainest;
  return rows;
}

inline constexpr auto cell_types = types_with(5, false);
inline constexpr auto flag_types = types_with(90, true);

// clang-format off
inline constexpr Row<Order> orders[] = {
    {"relaxed", 6, Order::relaxed}, {"acquire", 1, Order::acquire}, {"release", 1, Order::release},
    {"acq_rel", 1, Order::acq_rel}, {"seq_cst", 1, Order::seq_cst},
};

inline constexpr Row<Scope> scopes[] = {
    {"agent", 4, Scope::agent},         {"workgroup", 2, Scope::workgroup},
    {"system", 2, Scope::system},       {"wavefront", 1, Scope::wavefront},
    {"singlethread", 1, Scope::singlethread},
};

// An operator's right side, by its type. Without the division, LLVM would work in integers.
inline constexpr Row<Text> conversions[] = {
    {"none", 2, "operand"}, {"long long", 1, "i64(operand)"},
    {"double", 1, "(double(operand) / (zero + 1))"},
};

// What the compiler cannot know of a call.
enum class Late { nothing, order, scope };

inline constexpr Row<Late> bindings[] = {
    {"nothing", 18, Late::nothing}, {"order", 1, Late::order}, {"scope", 1, Late::scope},
};
// clang-format on

// GCC's builtins that std::atomic_ref has a member for.
bool is_in_atomic_ref(const ApiInfo& api);

bool can_call(Api api, const TypeRow& type, const Dialect& dialect);
bool takes_fat_pointer(Api api, const TypeRow& type, const Dialect& dialect);

std::string literal(Type type, Bits value);
Bits number_in(Format format, long long value);
// An operand that leaves a cell as it is.
Bits identity_of(Operation operation, Format format);

struct Call {
  Api api;
  TypeRow type;
  Order order;
  Order failure_order;
  Scope scope;
  Late late = Late::nothing;
  bool is_volatile = false;
  bool is_by_reference = false;  // through std::atomic_ref
  bool is_inlined = true;
  bool is_through_buffer = false;  // by a fat pointer
  Text operand = "operand";
};

// Defines `RESULT name(T* cell, T operand, T expected, int zero)`, which makes the call and then
// runs `ending`. That finds the call's `result`; for a compare-exchange, the old value.
std::string function_for(const Call& call, Text result_type, const std::string& name,
                         const std::string& ending);

}  // namespace cts::programs

#include "calls.hpp"

#include "cts/catalog/spelling.hpp"
#include "cts/text.hpp"
#include "cts/words.hpp"

namespace cts::programs {
namespace {

// The call, with `other` as what a compare-exchange expects.
std::string spelled(const Call& call) {
  const ApiInfo& api = info(call.api);
  std::string text = spell_call(
      {.api = call.api,
       .scope = call.scope,
       .order = call.order,
       .failure_order = call.failure_order,
       .is_volatile = call.is_volatile},
      {.cell = call.is_through_buffer ? "FAT_POINTER(cell)" : "cell", .operand = call.operand});
  // The first order, or the scope, stops being a constant.
  const Text late = call.late == Late::order   ? " __ATOMIC_"
                    : call.late == Late::scope ? "_SCOPE_"
                                               : "";
  if (!late.empty()) text.insert(text.find_first_of(",)", text.find(late)), " + zero");
  if (!call.is_by_reference || !is_in_atomic_ref(api)) return text;

  std::string orders;
  for (const Text argument : split(text, ",)")) {
    if (!contains(argument, "__ATOMIC_")) continue;
    orders += concat(orders.empty() ? "" : ", ", "std::memory_order(", trimmed(argument), ')');
  }
  const Text member = api.name.substr(Text("__atomic_").size());
  const Text opening = api.returns_flag()                 ? "_strong(other, operand, "
                       : api.operation == Operation::load ? "("
                                                          : "(operand, ";
  return concat("std::atomic_ref(*cell).", member, opening, orders, ')');
}

// They leave a `result`, if the function has one.
std::string statements_for(const Call& call) {
  const ApiInfo& api = info(call.api);
  const std::string text = spelled(call);
  Text statements = "const T result = $call;";
  if (api.returns == Returns::nothing) {
    statements = "$call;";
  } else if (api.returns == Returns::weak_success) {
    statements =
        "T other = expected;\n  bool done = false;\n"
        "  for (int i = 0; i < 1000 && !done && other == expected; ++i) done = $call;\n"
        "  const T result = done ? expected : other;";
  } else if (api.returns_flag()) {
    statements = "T other = expected;\n  const T result = $call ? expected : other;";
  } else if (contains(text, "&other")) {
    statements = "T other;\n  $call;\n  const T result = other;";
  } else if (contains(text, "other")) {
    statements = "const T other = expected, result = $call;";
  }
  return (call.is_through_buffer ? "DECLARE_PAGE(cell);\n  " : "") +
         filled(statements, {{"$call", text}});
}

}  // namespace

bool is_in_atomic_ref(const ApiInfo& api) {
  const bool is_fetch = api.name.starts_with("__atomic_fetch_") && info(api.operation).has_identity;
  return is_fetch || (api.family == Family::gnu && moves_classes(api));
}

bool can_call(Api api, const TypeRow& type, const Dialect& dialect) {
  const ApiInfo& row = info(api);
  if (!type.is_taken_by(row)) return false;
  if (dialect.library == Library::atomic_ref && !type.spelling.empty()) return false;
  if (!row.reaches(Space::global) && !dialect.has_shared_memory) return false;
  if (contains(row.call, "BUFFER_AT") && !dialect.has_buffers()) return false;
  // A release does not say whether it has these.
  const bool is_asked =
      row.family == Family::amdgcn || info(row.operation).kind == OperationInfo::ieee_min_max ||
      (row.family == Family::builtin && dialect.release.clang >= hip_builtins_deprecated_in);
  return (is_asked && dialect.builtins.contains(std::string(row.name))) ||
         !reason_for_absence({.api = api, .type = type.value}, dialect.release);
}

bool takes_fat_pointer(Api api, const TypeRow& type, const Dialect& dialect) {
  // A class has no constructor for another address space.
  return !type.is_class() && info(api).reaches(Space::buffer) && dialect.has_buffers() &&
         dialect.library == Library::none &&
         !reason_for_absence({.space = Space::buffer}, dialect.release);
}

std::string literal(Type type, Bits value) {
  const Format format = info(type).format;
  if (format.is_float()) return concat(std::fixed, to_double(format, value), 'f');
  return concat('(', info(type).name, ")0x", std::hex, value);
}

Bits number_in(Format format, long long value) {
  return format.is_float() ? from_double(format, static_cast<double>(value))
                           : static_cast<Bits>(value) & format.mask();
}

Bits identity_of(Operation operation, Format format) {
  const bool is_sum_of_floats = format.is_float() && operation == Operation::add;
  if (is_sum_of_floats) return format.top_bit();
  if (format.is_float() && info(operation).kind == OperationInfo::min_max) {
    return number_in(format, operation == Operation::min ? 1000 : -1000);
  }
  if (operation == Operation::min) return value_of_rank(format, format.mask());
  if (operation == Operation::max) return value_of_rank(format, 0);
  return operation == Operation::bit_and ? format.mask() : 0;
}

std::string function_for(const Call& call, Text result_type, const std::string& name,
                         const std::string& ending) {
  const ApiInfo& api = info(call.api);
  const auto function = [&](Text opening, Text type, Text operand_type, const std::string& body) {
    return concat("DEVICE ", opening, '(', type,
                  call.is_volatile && !api.uses("is_volatile") ? " volatile" : "", "* cell, ",
                  operand_type, " operand, ", type, " expected, int zero) {\n  using T = ", type,
                  ";\n  ", body, "}\n");
  };
  const Text carrier = info(call.type.carrier()).name;
  const std::string opening =
      concat(call.is_inlined ? "inline " : "NOINLINE ", result_type, ' ', name);
  const Text type = call.type.spelling;
  if (type.empty())
    return function(opening, carrier, carrier, statements_for(call) + '\n' + ending);

  const bool returns = api.returns != Returns::nothing;
  const Text operand_type = call.type.is_pointer() && !moves(api) ? "i64" : type;
  const std::string typed =
      concat("typed_", name, "((", type, "*)cell, __builtin_bit_cast(", operand_type,
             ", operand), __builtin_bit_cast(", type, ", expected), zero)");
  return function(concat("INLINE inline ", returns ? type : "void", " typed_", name), type,
                  operand_type, statements_for(call) + (returns ? "\n  return result;\n" : "\n")) +
         function(opening, carrier, carrier,
                  (returns ? concat("const T result = __builtin_bit_cast(T, ", typed, ");\n")
                           : typed + ";\n") +
                      ending);
}

}  // namespace cts::programs

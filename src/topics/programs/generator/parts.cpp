#include "parts.hpp"

#include <cstdlib>

#include "cts/catalog/spelling.hpp"
#include "cts/text.hpp"
#include "cts/words.hpp"

namespace cts::programs {
namespace {

// The call, with `other` as what a compare-exchange expects.
std::string spelled(const Call& call) {
  const ApiInfo& api = info(call.api);
  std::string text = spell_call({.api = call.api,
                                 .scope = call.scope,
                                 .order = call.order,
                                 .failure_order = call.failure_order});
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
  return filled(statements, {{"$call", text}});
}

std::string global_array(const Place& place, const Launch& launch) {
  return concat(place.space.is_variable ? launch.prefix : "", "all_", place.name);
}

std::string copy_array(const Place& place) { return "copies_of_" + place.name; }

std::string copy_loop(const Place& place, const Launch& launch, Text assignment) {
  return filled(
      concat("  for (int i = thread; i < $size; i += ", launch.threads, ") ", assignment, ";\n"),
      {{"$copy", copy_array(place) + "[instance * $size + i]"},
       {"$shared", "shared_" + place.name + "[i]"},
       {"$size", concat(place.elements())}});
}

}  // namespace

std::string literal(Type type, Bits value) {
  const Format format = info(type).format;
  if (format.is_float()) return concat(std::fixed, to_double(format, value), 'f');
  return concat('(', info(type).name, ")0x", std::hex, value);
}

unsigned Place::elements() const {
  constexpr unsigned spare = 16;
  return slots_per_array * std::abs(addressing.form->stride) + spare;
}

void Place::add_arrays(Launch& launch, unsigned instances, Bits fill) const {
  const std::size_t size = std::size_t{instances} * elements();
  launch.add(global_array(*this, launch), type, element_bytes,
             space.is_variable ? Array::Role::variable : Array::Role::argument, size, fill);
  if (reaches_shared()) {
    launch.add(copy_array(*this), type, element_bytes, Array::Role::argument, size, fill);
  }
}

std::string Place::array_with(unsigned slot, const Launch& launch) const {
  const bool is_shared = space.reach == Reach::shared || (reaches_shared() && slot % 2 != 0);
  return is_shared ? copy_array(*this) : global_array(*this, launch);
}

std::size_t Place::element_of(unsigned instance, unsigned slot) const {
  const int within = addressing.form->stride * static_cast<int>(slot) + addressing.form->shift;
  return std::size_t{instance} * elements() + within;
}

std::string Place::declarations(const Launch& launch) const {
  std::string text;
  if (contains(space.code, "$global")) {
    text += concat("  ", type, "* const ", name, " = ", global_array(*this, launch),
                   " + instance * ", elements(), ";\n");
  }
  if (contains(space.code, "$shared")) {
    text += concat("  SHARED ", type, " shared_", name, '[', elements(), "];\n");
  }
  return reaches_shared() ? text + copy_loop(*this, launch, "$shared = $copy") : text;
}

std::string Place::copy_back(const Launch& launch) const {
  return reaches_shared() ? "  SYNC();\n" + copy_loop(*this, launch, "$copy = $shared") : "";
}

std::string Place::address(Text slot, Text arm) const {
  const Text cast = addressing.index->value;
  std::string index = addressing.index.is_plainest() ? "$slot" : concat(cast, "($slot)");
  if (!addressing.offset.is_plainest()) {
    index += concat(" + ", addressing.offset->value, " - ", cast, "(back)");
  }
  std::string code(space.code);
  while (contains(code, "{")) {
    const std::string array(between(code, "{", "}"));
    code = filled(code,
                  {{concat('{', array, '}'), filled(addressing.form->code, {{"$array", array}})}});
  }
  return filled(code, {{"$index", index},
                       {"$arm", std::string(arm)},
                       {"$mode", std::string(space.mode)},
                       {"$slot", std::string(slot)},
                       {"$type", std::string(type)},
                       {"$global", name},
                       {"$shared", "shared_" + name}});
}

std::string function_for(const Call& call, const Program& program, Text result_type,
                         const std::string& name, const std::string& ending) {
  const ApiInfo& api = info(call.api);
  const auto function = [&](Text opening, Text type, Text operand_type, const std::string& body) {
    return concat("DEVICE ", opening, '(', type, call.is_volatile ? " volatile" : "", "* cell, ",
                  operand_type, " operand, ", type, " expected, int zero) {\n  using T = ", type,
                  ";\n  ", body, "}\n");
  };
  const Text carrier = info(call.type.carrier()).name;
  const std::string opening =
      concat(program.has_calls->value ? "NOINLINE " : "inline ", result_type, ' ', name);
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

#include "parts.hpp"

#include <cctype>
#include <cstdlib>

#include "cts/text.hpp"
#include "cts/words.hpp"

namespace cts::programs {
namespace {

std::string capitals(Text word) {
  std::string text(word);
  for (char& letter : text) letter = static_cast<char>(std::toupper(letter));
  return text;
}

std::string macro_for(Order order) { return "__ATOMIC_" + capitals(word_for(order)); }

std::string macro_for(Scope scope, Family family) {
  constexpr Text scoped[] = {"SINGLE", "WVFRNT", "WRKGRP", "CLUSTR", "DEVICE", "SYSTEM"};
  return family == Family::scoped ? concat("__MEMORY_SCOPE_", scoped[static_cast<int>(scope)])
                                  : capitals(word_for(scope));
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

std::string filled(Text code, std::initializer_list<std::pair<Text, std::string>> words) {
  std::string text(code);
  for (const auto& [word, value] : words) {
    for (std::size_t at = 0; (at = text.find(word, at)) != text.npos; at += value.size()) {
      text.replace(at, word.size(), value);
    }
  }
  return text;
}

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
  const bool is_weak = api.returns == Returns::weak_success;
  Text statements = "const T result = $call;";
  if (api.returns == Returns::nothing) {
    statements = "$call;";
  } else if (is_weak) {
    statements =
        "T other = expected;\n  bool done = false;\n"
        "  for (int i = 0; i < 1000 && !done && other == expected; ++i) done = $call;\n"
        "  const T result = done ? expected : other;";
  } else if (api.returns_flag()) {
    statements = "T other = expected;\n  const T result = $call ? expected : other;";
  } else if (contains(api.call, "&other")) {
    statements = "T other;\n  $call;\n  const T result = other;";
  }
  const auto late = [&](Late what) { return call.late == what ? " + zero" : ""; };
  const std::string spelled =
      filled(api.call,
             {{" weak,", " false,"},
              {" failure_order", ' ' + macro_for(call.failure_order)},
              {" order", concat(' ', macro_for(call.order), late(Late::order))},
              {" scope)", concat(' ', macro_for(call.scope, api.family), late(Late::scope), ')')}});
  return filled(concat("DEVICE ", program.has_calls->value ? "NOINLINE " : "inline ", result_type,
                       ' ', name, '(', call.is_volatile ? "volatile " : "",
                       "$type* cell, $type operand, $type expected, int zero) {\n"
                       "  using T = $type;\n  ",
                       statements, "\n", ending, "}\n"),
                {{"$call", spelled}, {"$type", std::string(info(call.type).name)}});
}

std::string fence_statement(const FenceInfo& fence, Order order, Scope scope, Text mask) {
  const std::string names = concat('"', scope == Scope::system ? "" : word_for(scope), '"',
                                   mask.empty() ? "" : concat(", \"", mask, '"'));
  return concat(fence.name,
                filled(fence.arguments, {{"order", macro_for(order)},
                                         {"scope_name", names},
                                         {"scope", macro_for(scope, fence.family)}}),
                ';');
}

}  // namespace cts::programs

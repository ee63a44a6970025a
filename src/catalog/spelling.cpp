#include "cts/catalog/spelling.hpp"

#include <algorithm>
#include <cctype>

#include "cts/text.hpp"

namespace cts {
namespace {

std::string capitals(std::string_view word) {
  std::string text;
  for (const char letter : word) text += static_cast<char>(std::toupper(letter));
  return text;
}

std::string scope_macro(Family family, Scope scope) {
  // In the order of Scope.
  constexpr std::string_view scoped[] = {"SINGLE", "WVFRNT", "WRKGRP",
                                         "CLUSTR", "DEVICE", "SYSTEM"};
  if (family == Family::scoped) return concat("__MEMORY_SCOPE_", scoped[static_cast<int>(scope)]);
  return "__HIP_MEMORY_SCOPE_" + capitals(word_for(scope));
}

std::string spell_word(std::string_view word, const KernelSpec& call, Family family,
                       const CallVariables& variables) {
  if (word == "order") return "__ATOMIC_" + capitals(word_for(call.order));
  if (word == "failure_order") return "__ATOMIC_" + capitals(word_for(call.failure_order));
  if (word == "scope") return scope_macro(family, call.scope);
  if (word == "scope_name") {
    return concat('"', call.scope == Scope::system ? "" : word_for(call.scope), '"');
  }
  if (word == "weak") return call.weak ? "true" : "false";
  if (word == "cell") return std::string(variables.cell);
  if (word == "operand") return std::string(variables.operand);
  return std::string(word == "other" ? variables.other : word);
}

std::string spell(std::string_view pattern, const KernelSpec& call, Family family,
                  const CallVariables& variables) {
  std::string text;
  while (!pattern.empty()) {
    const std::size_t end = std::max<std::size_t>(pattern.find_first_of("(), &"), 1);
    const std::string_view word = pattern.substr(0, end);
    pattern.remove_prefix(word.size());
    text += spell_word(word, call, family, variables);
  }
  return text;
}

}  // namespace

std::string spell_call(const KernelSpec& call, const CallVariables& variables) {
  return spell(info(call.api).call, call, info(call.api).family, variables);
}

std::string spell_fence(const FenceInfo& fence, Order order, Scope scope) {
  return concat(fence.name,
                spell(fence.arguments, {.scope = scope, .order = order}, fence.family, {}));
}

std::string_view spell_type(Type type, bool cuda) {
  if (type == Type::f16) return "__half";
  if (type == Type::f16x2) return "__half2";
  if (type == Type::bf16) return cuda ? "__nv_bfloat16" : "__hip_bfloat16";
  if (type == Type::bf16x2) return cuda ? "__nv_bfloat162" : "__hip_bfloat162";
  return info(type).name;
}

bool reads_into_other(Api api) { return info(api).call.find("&other") != std::string_view::npos; }

}  // namespace cts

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

std::string spell_word(std::string_view word, const KernelSpec& call, Family family,
                       const CallVariables& variables) {
  if (word == "order") return spell_order(call.order);
  if (word == "failure_order") return spell_order(call.failure_order);
  if (word == "scope") return spell_scope(family, call.scope);
  if (word == "scope_name") {
    return concat('"', call.scope == Scope::system ? "" : word_for(call.scope), '"');
  }
  if (word == "weak") return call.weak ? "true" : "false";
  if (word == "is_volatile") return call.is_volatile ? "true" : "false";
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

std::string spell_order(Order order) { return "__ATOMIC_" + capitals(word_for(order)); }

std::string spell_scope(Family family, Scope scope) {
  // In the order of Scope.
  constexpr std::string_view scoped[] = {"SINGLE", "WVFRNT", "WRKGRP",
                                         "CLUSTR", "DEVICE", "SYSTEM"};
  constexpr std::string_view opencl[] = {"WORK_ITEM", "SUB_GROUP", "WORK_GROUP",
                                         "DEVICE",    "DEVICE",    "ALL_SVM_DEVICES"};
  if (family == Family::scoped || family == Family::amdgcn) {
    return concat("__MEMORY_SCOPE_", scoped[static_cast<int>(scope)]);
  }
  if (family == Family::opencl)
    return concat("__OPENCL_MEMORY_SCOPE_", opencl[static_cast<int>(scope)]);
  return "__HIP_MEMORY_SCOPE_" + capitals(word_for(scope));
}

std::string spell_call(const KernelSpec& call, const CallVariables& variables) {
  return spell(info(call.api).call, call, info(call.api).family, variables);
}

std::string spell_fence(const FenceInfo& fence, Order order, Scope scope,
                        const std::vector<std::string_view>& masks) {
  std::string text = spell(fence.arguments, {.scope = scope, .order = order}, fence.family, {});
  for (const std::string_view mask : masks) text.insert(text.size() - 1, concat(", \"", mask, '"'));
  return concat(fence.name, text);
}

std::string_view spell_type(Type type, Api api, bool cuda) {
  if (info(api).elements() > 1) return info(api).elements() == 2 ? "i32x2" : "i32x4";
  if (!types::halves.contains(type)) return info(type).name;
  // In the order of Type.
  constexpr std::string_view names[][3] = {{"_Float16", "__half", "__half"},
                                           {"f16x2", "__half2", "__half2"},
                                           {"__bf16", "__hip_bfloat16", "__nv_bfloat16"},
                                           {"bf16x2", "__hip_bfloat162", "__nv_bfloat162"}};
  const auto& row = names[static_cast<int>(type) - static_cast<int>(Type::f16)];
  return info(api).is_builtin() ? row[0] : row[cuda ? 2 : 1];
}

std::string builtin_prelude(const Release& release) {
  std::string text = "#define ATOMIC_AT(at) ((_Atomic __typeof__(*(at))*)(at))\n";
  if (release.cuda) {  // where clang takes its HIP builtins too, but does not name their scopes
    for (const auto& [scope, number] : {std::pair{Scope::singlethread, 1},
                                        {Scope::wavefront, 2},
                                        {Scope::workgroup, 3},
                                        {Scope::agent, 4},
                                        {Scope::system, 5},
                                        {Scope::cluster, 6}}) {
      text += concat("#define ", spell_scope(Family::builtin, scope), ' ', number, '\n');
    }
    return text;
  }
  // BUFFER_AT gives a resource for the 4 KiB around a cell, and the cell's offset in it. From
  // gfx12 on, a buffer atomic has agent scope only if its cache bits say so. clang takes a fat
  // pointer for 8 bytes, so none may be kept in a variable.
  return concat(text, "#define BUFFER_FORMAT ",
                release.generation >= Generation::gfx10 ? "0x31027000" : "0x27000",
                "\n#define AGENT_BITS ", release.generation >= Generation::gfx12 ? 16 : 0, R"(
#define IN_PAGE(at) int((unsigned long)(at) % 4096)
#define PAGE_OF(at) __builtin_amdgcn_make_buffer_rsrc((char*)(at) - IN_PAGE(at), 0, 4096, BUFFER_FORMAT)
#define BUFFER_AT(at) PAGE_OF(at), IN_PAGE(at)
#define IN_SPACE(number, type, at) ((type __attribute__((address_space(number)))*)(at))
#define IN_GLOBAL(type, at) IN_SPACE(1, type, at)
#define IN_SHARED(type, at) IN_SPACE(3, type, at)
#define DECLARE_PAGE(at) union { __amdgpu_buffer_rsrc_t resource; char __attribute__((address_space(8)))* base; } page{PAGE_OF(at)}
#define FAT_POINTER(at) IN_SPACE(7, __typeof__(*(at)), IN_SPACE(7, char, page.base) + IN_PAGE(at))
#define AWAIT_MARK() (__builtin_amdgcn_asyncmark(), __builtin_amdgcn_wait_asyncmark(0))
#define NAMED_BARRIER() static __attribute__((shared)) __amdgpu_named_workgroup_barrier_t named; __builtin_amdgcn_s_barrier_init(&named, 2); __builtin_amdgcn_s_barrier_join(&named); __builtin_amdgcn_s_barrier_signal_var(&named, 2); __builtin_amdgcn_s_barrier_wait(1)
using i32x2 = int __attribute__((ext_vector_type(2)));
using i32x4 = int __attribute__((ext_vector_type(4)));
using f16x2 = _Float16 __attribute__((ext_vector_type(2)));
using bf16x2 = short __attribute__((ext_vector_type(2)));
)");
}

bool reads_into_other(Api api) { return info(api).uses("&other"); }

}  // namespace cts

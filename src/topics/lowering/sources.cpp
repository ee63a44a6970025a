#include "sources.hpp"

#include <cctype>

#include "cts/catalog/axes.hpp"
#include "cts/text.hpp"

namespace cts::lowering {
namespace {

constexpr std::size_t most_cells = 256;

// In the order of Scope. clang does not name the scopes of its HIP builtins in CUDA.
constexpr std::string_view hip_scopes[] = {"1", "2", "3", "6", "4", "5"};
constexpr std::string_view scoped_scopes[] = {"__MEMORY_SCOPE_SINGLE", "__MEMORY_SCOPE_WVFRNT",
                                              "__MEMORY_SCOPE_WRKGRP", "__MEMORY_SCOPE_CLUSTR",
                                              "__MEMORY_SCOPE_DEVICE", "__MEMORY_SCOPE_SYSTEM"};

constexpr std::string_view common_prelude = R"(
#define DEVICE __attribute__((device))
#define INLINE DEVICE __attribute__((always_inline)) inline
#define GLOBAL __attribute__((address_space(1)))
#define SHARED __attribute__((address_space(3)))
using u8 = unsigned char;
using u16 = unsigned short;
using u32 = unsigned;
using u64 = unsigned long long;
// Wider than any access that the rules look for.
using Results = u64 __attribute__((ext_vector_type(2)));
extern "C" DEVICE void cts_absent();
extern "C" DEVICE void cts_keep(u64);
template <class T> INLINE u64 bits_of(T value) {
  u64 bits = 0;
  __builtin_memcpy(&bits, &value, sizeof value);
  return bits;
}
)";

std::string macro_for(Order order) {
  std::string macro = "__ATOMIC_";
  for (const char letter : word_for(order)) macro += static_cast<char>(std::toupper(letter));
  return macro;
}

std::string_view type_name(Type type, bool cuda) {
  if (type == Type::f16) return "__half";
  if (type == Type::f16x2) return "__half2";
  if (type == Type::bf16) return cuda ? "__nv_bfloat16" : "__hip_bfloat16";
  if (type == Type::bf16x2) return cuda ? "__nv_bfloat162" : "__hip_bfloat162";
  return info(type).name;
}

// Replaces the words that the table's calls use for their arguments.
std::string spelled(std::string_view call, const KernelSpec& spec, Family family,
                    const std::string& cell, std::string_view operand = "operand") {
  const int scope = static_cast<int>(spec.scope);
  std::string text;
  while (!call.empty()) {
    const std::size_t end = std::min(call.find_first_of("(), &"), call.size());
    const std::string_view word = call.substr(0, std::max<std::size_t>(end, 1));
    call.remove_prefix(word.size());
    if (word == "order" || word == "failure_order") {
      text += macro_for(word == "order" ? spec.order : spec.failure_order);
    } else if (word == "scope") {
      text += (family == Family::scoped ? scoped_scopes : hip_scopes)[scope];
    } else if (word == "scope_name") {
      text += concat('"', spec.scope == Scope::system ? "" : word_for(spec.scope), '"');
    } else if (word == "weak") {
      text += spec.weak ? "true" : "false";
    } else if (word == "cell") {
      text += cell;
    } else {
      text += word == "operand" ? operand : word;
    }
  }
  return text;
}

std::string fence_statement(const Probe& probe) {
  const FenceInfo& fence = *probe.fence;
  return concat(fence.name, spelled(fence.arguments, probe.access, fence.family, ""), ";\n");
}

// It leaves what the call read in `other`, and a compare-exchange's success in `seen`.
std::string call_statement(const KernelSpec& spec, const std::string& cell,
                           std::string_view operand = "operand") {
  const ApiInfo& api = info(spec.api);
  const std::string_view pattern = api.call;
  std::string call = spelled(pattern, spec, api.family, cell, operand) + ";\n";
  if (!api.takes_order_and_scope())
    return concat("call_", api.name, '(', cell, ", operand, other);\n");
  if (spec.discards || api.returns == Returns::nothing) return call;
  if (api.returns_flag()) return "seen = " + call;
  return pattern.find("&other") != pattern.npos ? call : "other = " + call;
}

std::string ir_body(const Check& check) {
  if (check.function->fence != nullptr) return fence_statement(check.probes.front());
  std::string body;
  for (std::size_t i = 0; i < check.probes.size(); ++i) {
    const KernelSpec& call = check.probes[i].access;
    body += call_statement(call, (call.is_volatile ? "(volatile T*)&" : "(T*)&") + cell_symbol(i));
    // Results that flow from call to call would take the optimizer ten times as long.
    if (info(call.api).returns_flag()) {
      body += "cts_keep(seen);\nother = operand;\n";
    } else if (info(call.api).returns != Returns::nothing) {
      body += "cts_keep(*(u8*)&other);\n";
    }
  }
  return body;
}

// Without optimization, or if it is volatile, only a qualified pointer has a known address space.
// The scoped builtins and the wrappers do not take one.
bool has_qualified_cell(const Probe& probe, const Compiler& compiler) {
  const ApiInfo& api = info(probe.access.api);
  const bool needs_one =
      probe.access.is_volatile || (api.is_load_or_store() && !compiler.has("optimizes"));
  return needs_one && api.family == Family::builtin && probe.access.space != Space::generic;
}

std::string code_body(const Probe& probe, const Compiler& compiler) {
  KernelSpec access = probe.access;
  if (probe.fence != nullptr) access.order = Order::relaxed;
  const auto qualifier = [](Space space) { return space == Space::shared ? "SHARED " : "GLOBAL "; };
  const auto pointer = [&](Space space, std::string_view name, int offset) {
    const bool qualified = has_qualified_cell(probe, compiler);
    return concat('(', qualified ? qualifier(space) : "", access.is_volatile ? "volatile " : "",
                  "T*)(", word_for(space), '_', name, " + ", offset, ')');
  };
  const auto plain = [&](unsigned width, int offset) {
    const Space space = probe.neighbours_space();
    return concat("*(", qualifier(space), 'u', width, "*)(", word_for(space), "_data + ", offset,
                  " + lane * 8)");
  };
  const std::string cell =
      pointer(access.space, "cells", 0) + (access.shape == Shape::per_lane ? " + lane" : "");
  const char* const identity = probe.operation() == Operation::bit_and ? "T(-1)" : "T(0)";
  const std::string call =
      call_statement(access, cell, probe.identity_operand ? identity : "operand");

  std::string body;
  if (probe.has_payload() && probe.releases()) {
    body += concat("before = ", plain(probe.width_before(), 0), ";\n",
                   plain(probe.width_before(), 1024), " = 1;\n");
  }
  if (probe.follows_store()) {
    KernelSpec store = access;
    const bool is_scoped = info(access.api).family == Family::scoped;
    store.api = is_scoped ? Api::api___scoped_atomic_store : Api::api___hip_atomic_store;
    body += call_statement(store, pointer(probe.neighbours_space(), "data", 0) + " + lane");
  }
  if (probe.fence != nullptr && !probe.acquires()) body += fence_statement(probe);
  if (probe.surroundings == Surroundings::itself) body += call;
  body += probe.surroundings == Surroundings::loop
              ? concat("do ", call, "while (other == operand);\n")
              : call;
  if (probe.fence != nullptr && probe.acquires()) body += fence_statement(probe);
  if (probe.has_payload() && probe.acquires()) {
    body += concat("after = ", plain(probe.width_after(), 2048), ";\n");
    // A store to shared memory at the end of a kernel is dead.
    if (probe.surroundings == Surroundings::global)
      body += concat(plain(probe.width_after(), 3072), " = 1;\n");
  }
  return body + "*results = Results{bits_of(other), seen << 32 | before + after};\n";
}

}  // namespace

std::string cell_symbol(std::size_t index) { return "cell" + std::to_string(index) + '_'; }

bool hides_among_stack_accesses(const Probe& probe, const Compiler& compiler) {
  return !compiler.has("optimizes") && info(probe.access.api).is_load_or_store() &&
         !has_qualified_cell(probe, compiler);
}

std::string prelude(Headers headers, bool cuda) {
  std::string text;
  if (headers != Headers::none && !cuda) text += "#include <hip/hip_runtime.h>\n";
  if (headers == Headers::half_types) {
    text += cuda ? "#include <cuda_bf16.h>\n#include <cuda_fp16.h>\n"
                 : "#include <hip/hip_fp16.h>\n#if __has_include(<hip/hip_bf16.h>)\n"
                   "#include <hip/hip_bf16.h>\n#else\nstruct __hip_bfloat16 { short bits; };\n"
                   "struct __hip_bfloat162 { int bits; };\n#endif\n";
  }
  text += common_prelude;
  text += concat("#define LANE ",
                 cuda ? "__nvvm_read_ptx_sreg_tid_x" : "__builtin_amdgcn_workitem_id_x", "()\n");
  for (std::size_t i = 0; i < most_cells; ++i) {
    text += "extern \"C\" DEVICE u64 " + cell_symbol(i) + ";\n";
  }
  for (std::size_t i = 0; i < api_count && headers != Headers::none; ++i) {
    const ApiInfo& api = api_table[i];
    if (api.takes_order_and_scope()) continue;
    text += concat("template <class T> INLINE void call_", api.name,
                   "(T* cell, T operand, T& other) {\n  if constexpr (requires { ", api.call,
                   "; }) ", api.returns == Returns::nothing ? "" : "other = ", api.call, "; else ",
                   absence_marker, "();\n}\n");
  }
  return text;
}

std::string source_of(const Check& check, const Compiler& compiler, const std::string& symbol) {
  const Probe& first = check.probes.front();
  const std::string_view type = type_name(first.access.type, compiler.release.cuda);
  std::string text = concat("extern \"C\" __attribute__((global)) void ", symbol, '(', type,
                            " operand, ", type, " other");
  if (check.stage == Stage::ir) {
    text += concat(") {\nusing T = ", type, ";\nu64 seen = 0;\n");
    if (check.in_attribute) {
      text += "[[clang::atomic(fine_grained_memory, remote_memory, ignore_denormal_mode)]]\n";
    }
    return concat(text, "{\n", ir_body(check), "}\n}\n");
  }
  // A pointer that comes as a number stays generic.
  return concat(text,
                ", u8* global_cells, SHARED u8* shared_cells, u64 generic_cells, GLOBAL u8* "
                "global_data, SHARED u8* shared_data, GLOBAL Results* results) {\nusing T = ",
                type, ";\nconst u32 lane = LANE;\nu32 before = 0, after = 0;\nu64 seen = 0;\n",
                code_body(first, compiler), "}\n");
}

}  // namespace cts::lowering

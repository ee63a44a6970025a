// Which sources of rtc_negative/ apply to each function, and how they call it. All of it follows
// from the function's row in the catalog.
#include "cts/catalog/releases.hpp"
#include "cts/catalog/spelling.hpp"
#include "cts/text.hpp"
#include "cts/words.hpp"
#include "negative.hpp"

namespace cts::negative {
namespace {

using Sources = std::vector<std::string>;

// A type that the function has wherever it exists.
Type usual_type(const ApiInfo& api) {
  if (api.types.contains(Type::u32)) return Type::u32;
  std::size_t type = 0;
  while (!api.types.contains(Type(type))) ++type;
  return Type(type);
}

bool is_ever_in_hip(const ApiInfo& api, Type type) {
  return api.types.contains(type) && minimum_version(api.name, type).hip != never;
}

std::string at_least(std::string_view product, ReleaseNumber number) {
  return concat(product, "_AT_LEAST(", number.first, ", ", number.second, ')');
}

// For #if. hipRTC's compiler need not be the build's, so it has to say what it is.
std::string is_required(const ApiInfo& api, Type type) {
  if (!is_ever_in_hip(api, type)) return "0";
  const MinimumVersion minimum = minimum_version(api.name, type);
  return api.is_builtin() ? at_least("CLANG", minimum.clang) : at_least("HIP", minimum.hip);
}

std::string absence_of(const ApiInfo& api) {
  const MinimumVersion minimum = minimum_version(api.name, usual_type(api));
  if (api.family == Family::builtin && minimum.clang == always) {
    return "the compiler lacks this builtin, which is deprecated from clang " +
           text_of(hip_builtins_deprecated_in);
  }
  if (api.is_builtin()) {
    return "hipRTC's compiler lacks this builtin, which is required from clang " +
           text_of(minimum.clang);
  }
  if (minimum.hip == never) return "HIP lacks this CUDA wrapper, and is not required to have it";
  return "HIP lacks this wrapper, which is required from " + text_of(minimum.hip);
}

// The catalog's call, in terms of CALL's arguments.
std::string call_of(const ApiInfo& api) {
  std::string text =
      api.is_operator() ? concat(api.call) : concat("ATOMIC", api.call.substr(api.name.size()));
  for (const auto& [word, replacement] :
       {std::pair<std::string_view, std::string_view>{"cell", "address"},
        {"operand", "value"},
        {"other", "value"},
        {"weak", "false"},
        {"is_volatile", "false"},
        {"scope_name", "scope"}}) {
    if (const std::size_t at = text.find(word); at != text.npos)
      text.replace(at, word.size(), replacement);
  }
  return text;
}

std::string builtin_macros(const ApiInfo& api) {
  return concat(api.is_built_in() ? "" : builtin_prelude({}), "#define SCOPE ",
                api.uses("scope_name") ? "\"agent\"" : spell_scope(api.family, Scope::agent),
                "\n#define CELL ", spell_type(usual_type(api), api.api), "\n#define TAKES_SCOPE ",
                api.takes_scope(), "\n#define ONLY_SHARED ",
                api.name.starts_with("__builtin_amdgcn_ds_"), "\n#define MUST_TAKE_FLOAT ",
                is_required(api, Type::f32),
                "\n#define CALL_WITH(address, value, order, failure_order, scope) ", call_of(api),
                "\n#define CALL(address, value, order, scope) "
                "CALL_WITH(address, value, order, __ATOMIC_RELAXED, scope)\n");
}

std::string wrapper_macros(const ApiInfo& api) {
  return concat("#define CELL ", info(usual_type(api)).name, "\n#define CALL(address, value) ",
                call_of(api), "\n#define MUST_TAKE_LONG_LONG ", is_required(api, Type::i64),
                "\n#define MUST_TAKE_UNSIGNED_SHORT ", is_required(api, Type::u16),
                "\n#define MUST_TAKE_HALF2 ", is_required(api, Type::f16x2), '\n');
}

std::string orders_source(const ApiInfo& api) {
  if (!api.is_load_or_store()) return "orders_rmw";
  return api.operation == Operation::load ? "orders_load" : "orders_store";
}

// For the rows of language_functions.inc.
Sources language_sources(const ApiInfo& api) {
  if (api.is_operator()) {
    return {api.operation == Operation::load ? "atomic_type_declarations"
                                             : "atomic_type_operators"};
  }
  // The minima and maxima have one type each, as AMDGPU's builtins have.
  if (api.family == Family::sync)
    return {api.takes(Type::u8) ? "sync_addresses" : "amdgcn_addresses"};
  if (!api.is_spelling()) return {api.fixed_operand() ? "flag_addresses" : "types_only_floats"};
  Sources sources = {"atomic_type_addresses", orders_source(api)};
  if (api.operation == Operation::compare_exchange) sources.emplace_back("orders_failure");
  if (api.takes_scope()) sources.emplace_back("scopes_opencl");
  return sources;
}

Sources builtin_sources(const ApiInfo& api) {
  if (api.family != Family::amdgcn && !api.is_built_in()) return language_sources(api);
  if (api.family == Family::amdgcn) {
    if (api.is_load_or_store()) return {"amdgcn_ordered_accesses"};
    if (api.takes_scope()) return {"amdgcn_addresses", "amdgcn_orders"};
    return {api.call.find("BUFFER_AT") == api.call.npos ? "amdgcn_addresses" : "amdgcn_buffers"};
  }
  const bool loads = api.operation == Operation::load;
  const bool compares = api.operation == Operation::compare_exchange;
  const bool only_moves = !info(api.operation).computes();
  Sources sources = {"builtin_addresses",
                     "types_integers",
                     "types_subwords",
                     "types_enum_and_bool",
                     loads ? "builtin_const_read" : "builtin_const_write",
                     orders_source(api)};
  if (api.takes_scope()) {
    sources.emplace_back(api.family == Family::scoped ? "scopes_scoped" : "scopes_hip");
  }
  if (!only_moves) {
    const bool adds = info(api.operation).kind == OperationInfo::arithmetic;
    sources.emplace_back(adds ? "types_pointers" : "types_no_pointers");
  }
  if (compares) sources.emplace_back("orders_failure");
  if (api.types.contains(Type::f32)) {
    sources.insert(sources.end(),
                   {"types_floats", only_moves ? "types_classes" : "types_no_classes"});
  } else if (only_moves) {  // the _n forms
    sources.insert(sources.end(), {compares ? "types_no_floats_yet" : "types_floats_by_value",
                                   "types_no_classes"});
  } else {
    sources.insert(sources.end(), {"types_no_floats", "types_no_classes"});
  }
  return sources;
}

Sources wrapper_sources(const ApiInfo& api) {
  Sources sources = {"wrapper_addresses", "wrapper_half_addresses", "wrapper_unsupported"};
  const auto choose = [&](Type type, const char* with_it, const char* without_it) {
    sources.emplace_back(is_ever_in_hip(api, type) ? with_it : without_it);
  };
  if (api.types.contains(Type::u32)) {
    choose(Type::i32, "wrapper_integers", "wrapper_only_unsigned");
    choose(Type::f32, "wrapper_floats", "wrapper_no_floats");
    choose(Type::i64, "wrapper_long_long", "wrapper_no_long_long");
    choose(Type::u16, "wrapper_cas_16_bit", "wrapper_no_16_bit");
  } else {
    sources.emplace_back("wrapper_no_integers");
    choose(Type::f64, "wrapper_floats", "wrapper_only_float");
  }
  choose(Type::f16x2, "wrapper_packed_add", "wrapper_no_halves");
  return sources;
}

NegativeApi negative_fence(const FenceInfo& fence) {
  const ReleaseNumber clang = minimum_version(fence.name, Type::u32).clang;
  Sources sources = {"fence_without_arguments"};
  if (fence.family == Family::sync) sources = {"barrier_arguments"};
  if (fence.fence == Fence::amdgcn) {
    sources = {"fence_amdgcn", "fence_amdgcn_in_template"};
  } else if (fence.takes_order()) {
    sources = {"fence_orders"};
    if (!fence.scope) sources.emplace_back("fence_scopes");
  }
  return {.name = std::string(fence.name),
          .function = Parameters().function(fence),
          .family = std::string(tag_of(fence.family)),
          .macros = fence.family == Family::sync
                        ? "#define CALL(size) ATOMIC();\n"
                        : concat("#define CALL(order, scope) ATOMIC", fence.arguments, '\n'),
          .sources = sources,
          .required = at_least("CLANG", clang),
          .absence =
              "hipRTC's compiler lacks this fence, which is required from clang " + text_of(clang),
          .is_fence = true};
}

NegativeApi negative_barrier(const BarrierInfo& barrier) {
  const bool takes_size = contains(barrier.code, ", 4, ");
  return {.name = std::string(barrier.name),
          .function = Parameters().function(barrier),
          .family = "amdgcn",
          .macros = concat(builtin_prelude({}), "#define IN_SCALAR(value)\n#define CALL(size) ",
                           filled(barrier.code, {{"\n", " "}, {", 4, ", ", size, "}}), '\n'),
          .sources = takes_size ? Sources{"barrier_arguments", "transfer_sizes"}
                                : Sources{"barrier_arguments"},
          .reason_for_absence = [&barrier](const Release& release) {
            return reason_for_absence(barrier, release);
          }};
}

}  // namespace

const std::vector<NegativeApi>& negative_apis() {
  static const std::vector<NegativeApi> all = [] {
    std::vector<NegativeApi> apis;
    for (const ApiInfo& api : api_table) {
      const bool is_builtin = api.is_builtin();
      apis.push_back({.name = std::string(api.name),
                      .function = Parameters().function(api.api),
                      .family = std::string(tag_of(api.family)),
                      .macros = is_builtin ? builtin_macros(api) : wrapper_macros(api),
                      .sources = is_builtin ? builtin_sources(api) : wrapper_sources(api),
                      .required = is_required(api, usual_type(api)) +
                                  (api.family == Family::builtin
                                       ? " && !" + at_least("CLANG", hip_builtins_deprecated_in)
                                       : ""),
                      .absence = absence_of(api)});
      if (api.family != Family::amdgcn || !api.is_load_or_store()) continue;
      apis.back().reason_for_absence = [&api](const Release& release) {
        return reason_for_absence(plain_kernel(api.api, Type::i32), release);
      };
    }
    for (const BarrierInfo& barrier : barrier_table) {
      if (barrier.is_builtin()) apis.push_back(negative_barrier(barrier));
    }
    for (const FenceInfo& fence : fence_table) apis.push_back(negative_fence(fence));
    for (const FenceInfo& fence : gnu_fence_table) apis.push_back(negative_fence(fence));
    return apis;
  }();
  return all;
}

}  // namespace cts::negative

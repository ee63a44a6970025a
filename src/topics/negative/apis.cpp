// Which sources of rtc_negative/ apply to each function, and how they call it. All of it follows
// from the function's row in the catalog.
#include "cts/catalog/releases.hpp"
#include "cts/catalog/spelling.hpp"
#include "cts/text.hpp"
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

// The catalog's arguments, in terms of CALL's.
std::string arguments_of(const ApiInfo& api) {
  std::string text(api.call.substr(api.call.find('(')));
  for (const auto& [word, replacement] :
       {std::pair<std::string_view, std::string_view>{"cell", "address"},
        {"operand", "value"},
        {"other", "value"},
        {"weak", "false"},
        {"scope_name", "scope"}}) {
    if (const std::size_t at = text.find(word); at != text.npos)
      text.replace(at, word.size(), replacement);
  }
  return text;
}

std::string builtin_macros(const ApiInfo& api) {
  return concat(
      "#define SCOPE ",
      api.family == Family::scoped   ? "__MEMORY_SCOPE_DEVICE"
      : api.family == Family::amdgcn ? "\"agent\""
                                     : "__HIP_MEMORY_SCOPE_AGENT",
      "\n#define CELL ", spell_type(usual_type(api), Api(&api - api_table)),
      "\n#define TAKES_SCOPE ", api.takes_scope(), "\n#define ONLY_SHARED ",
      !api.reaches(Space::global), "\n#define MUST_TAKE_FLOAT ", is_required(api, Type::f32),
      "\n#define CALL_WITH(address, value, order, failure_order, scope) ATOMIC", arguments_of(api),
      "\n#define CALL(address, value, order, scope) "
      "CALL_WITH(address, value, order, __ATOMIC_RELAXED, scope)\n");
}

std::string wrapper_macros(const ApiInfo& api) {
  return concat("#define CELL ", info(usual_type(api)).name,
                "\n#define CALL(address, value) ATOMIC", arguments_of(api),
                "\n#define MUST_TAKE_LONG_LONG ", is_required(api, Type::i64),
                "\n#define MUST_TAKE_UNSIGNED_SHORT ", is_required(api, Type::u16),
                "\n#define MUST_TAKE_HALF2 ", is_required(api, Type::f16x2), '\n');
}

Sources builtin_sources(const ApiInfo& api) {
  if (api.family == Family::amdgcn) {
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
                     !api.is_load_or_store() ? "orders_rmw"
                     : loads                 ? "orders_load"
                                             : "orders_store"};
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
  if (fence.fence == Fence::amdgcn) {
    sources = {"fence_amdgcn", "fence_amdgcn_in_template"};
  } else if (fence.takes_order()) {
    sources = {"fence_orders"};
    if (!fence.scope) sources.emplace_back("fence_scopes");
  }
  return {.name = std::string(fence.name),
          .function = Parameters().function(fence),
          .family = std::string(tag_of(fence.family)),
          .macros = concat("#define CALL(order, scope) ATOMIC", fence.arguments, '\n'),
          .sources = sources,
          .required = at_least("CLANG", clang),
          .absence =
              "hipRTC's compiler lacks this fence, which is required from clang " + text_of(clang),
          .is_fence = true};
}

}  // namespace

const std::vector<NegativeApi>& negative_apis() {
  static const std::vector<NegativeApi> all = [] {
    std::vector<NegativeApi> apis;
    for (const ApiInfo& api : api_table) {
      const bool is_builtin = api.is_builtin();
      apis.push_back({.name = std::string(api.name),
                      .function = Parameters().function(static_cast<Api>(apis.size())),
                      .family = std::string(tag_of(api.family)),
                      .macros = is_builtin ? builtin_macros(api) : wrapper_macros(api),
                      .sources = is_builtin ? builtin_sources(api) : wrapper_sources(api),
                      .required = is_required(api, usual_type(api)) +
                                  (api.family == Family::builtin
                                       ? " && !" + at_least("CLANG", hip_builtins_deprecated_in)
                                       : ""),
                      .absence = absence_of(api)});
    }
    for (const FenceInfo& fence : fence_table) apis.push_back(negative_fence(fence));
    for (const FenceInfo& fence : gnu_fence_table) apis.push_back(negative_fence(fence));
    return apis;
  }();
  return all;
}

}  // namespace cts::negative

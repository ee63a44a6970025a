// Which sources of rtc_negative/ apply to each API, and how they call it.
#include <sstream>

#include "cts/negative.hpp"
#include "cts/text.hpp"

namespace cts {
namespace {

constexpr int never = -1;

struct Row {
  const char* names;      // separated by spaces, as are the sources
  const char* arguments;  // the API's, in terms of CALL's
  const char* sources;    // besides those of the whole family
  int since = 0;          // the first clang or HIP major version that must have it
};

// A vendor's clang takes its number from a snapshot of upstream's development, so a builtin is
// required only from the release after the one that brought it.
constexpr Row hip_builtins[] = {
    {"load", "address, order, scope", "builtin_const_read orders_load types_floats types_classes"},
    {"store", "address, value, order, scope",
     "builtin_const_write orders_store types_floats types_classes"},
    {"exchange", "address, value, order, scope",
     "builtin_const_write orders_rmw types_floats types_classes"},
    {"compare_exchange_weak compare_exchange_strong",
     "address, &value, value, order, failure_order, scope",
     "builtin_const_write orders_rmw orders_failure types_floats types_classes"},
    {"fetch_add fetch_min fetch_max", "address, value, order, scope",
     "builtin_const_write orders_rmw types_floats types_no_classes"},
    {"fetch_sub", "address, value, order, scope",
     "builtin_const_write orders_rmw types_floats types_no_classes", 18},
    {"fetch_and fetch_or fetch_xor", "address, value, order, scope",
     "builtin_const_write orders_rmw types_no_floats types_no_classes"},
};

constexpr Row scoped_builtins[] = {
    {"load", "address, &value, order, scope",
     "builtin_const_read orders_load types_floats types_classes", 19},
    {"load_n", "address, order, scope",
     "builtin_const_read orders_load types_floats_by_value types_no_classes", 19},
    {"store", "address, &value, order, scope",
     "builtin_const_write orders_store types_floats types_classes", 19},
    {"store_n", "address, value, order, scope",
     "builtin_const_write orders_store types_floats_by_value types_no_classes", 19},
    {"exchange", "address, &value, &value, order, scope",
     "builtin_const_write orders_rmw types_floats types_classes", 19},
    {"exchange_n", "address, value, order, scope",
     "builtin_const_write orders_rmw types_floats_by_value types_no_classes", 19},
    {"compare_exchange", "address, &value, &value, false, order, failure_order, scope",
     "builtin_const_write orders_rmw orders_failure types_floats types_classes", 19},
    {"compare_exchange_n", "address, &value, value, false, order, failure_order, scope",
     "builtin_const_write orders_rmw orders_failure types_no_floats_yet types_no_classes", 19},
    {"fetch_add fetch_sub fetch_min fetch_max add_fetch sub_fetch min_fetch max_fetch",
     "address, value, order, scope", "builtin_const_write orders_rmw types_floats types_no_classes",
     19},
    {"fetch_and fetch_or fetch_xor fetch_nand and_fetch or_fetch xor_fetch nand_fetch",
     "address, value, order, scope",
     "builtin_const_write orders_rmw types_no_floats types_no_classes", 19},
    {"fetch_uinc fetch_udec", "address, value, order, scope",
     "builtin_const_write orders_rmw types_no_floats types_no_classes", 23},
};

constexpr Row integer_wrappers[] = {
    {"atomicAdd atomicAdd_system", "address, value",
     "wrapper_integers wrapper_floats wrapper_no_long_long wrapper_no_16_bit wrapper_no_halves"},
    {"atomicSub atomicSub_system atomicExch atomicExch_system", "address, value",
     "wrapper_integers wrapper_floats wrapper_no_long_long wrapper_no_16_bit wrapper_no_halves"},
    {"atomicCAS atomicCAS_system", "address, value, value",
     "wrapper_integers wrapper_floats wrapper_no_long_long wrapper_cas_16_bit wrapper_no_halves"},
    {"atomicMin atomicMin_system atomicMax atomicMax_system", "address, value",
     "wrapper_integers wrapper_floats wrapper_long_long wrapper_no_16_bit wrapper_no_halves"},
    {"atomicAnd atomicAnd_system atomicOr atomicOr_system atomicXor atomicXor_system",
     "address, value",
     "wrapper_integers wrapper_no_floats wrapper_no_long_long wrapper_no_16_bit wrapper_no_halves"},
    {"atomicInc atomicDec", "address, value",
     "wrapper_only_unsigned wrapper_no_floats wrapper_no_long_long wrapper_no_16_bit "
     "wrapper_no_halves"},
    {"atomicInc_system atomicDec_system", "address, value",
     "wrapper_only_unsigned wrapper_no_floats wrapper_no_long_long wrapper_no_16_bit "
     "wrapper_no_halves",
     never},
};

constexpr Row float_wrappers[] = {
    {"atomicAddNoRet", "address, value", "wrapper_only_float wrapper_no_halves"},
    {"safeAtomicAdd", "address, value", "wrapper_floats wrapper_no_halves"},
    {"unsafeAtomicAdd", "address, value", "wrapper_floats wrapper_packed_add"},
    {"safeAtomicMin safeAtomicMax unsafeAtomicMin unsafeAtomicMax", "address, value",
     "wrapper_floats wrapper_no_halves", 6},
};

std::vector<std::string> words(const std::string& text) {
  std::vector<std::string> list;
  std::istringstream stream(text);
  for (std::string word; stream >> word;) list.push_back(word);
  return list;
}

struct BuiltinFamily {
  const char* prefix;
  const char* tag;
  const char* scope;
  const char* scope_source;
};

constexpr BuiltinFamily hip_family = {"__hip_atomic_", "builtin", "__HIP_MEMORY_SCOPE_AGENT",
                                      "scopes_hip"};
constexpr BuiltinFamily scoped_family = {"__scoped_atomic_", "scoped", "__MEMORY_SCOPE_DEVICE",
                                         "scopes_scoped"};

void add_builtins(std::vector<NegativeApi>& apis, const BuiltinFamily& family, const Row& row) {
  for (const std::string& operation : words(row.names)) {
    const std::string name = family.prefix + operation;
    apis.push_back({
        .name = name,
        .family = family.tag,
        .macros = concat("#define SCOPE ", family.scope,
                         "\n#define CALL_WITH(address, value, order, failure_order, scope) ATOMIC(",
                         row.arguments,
                         ")\n#define CALL(address, value, order, scope) "
                         "CALL_WITH(address, value, order, __ATOMIC_RELAXED, scope)\n"),
        .sources = words(concat("builtin_addresses types_integers types_subwords ",
                                family.scope_source, ' ', row.sources)),
        .required = concat("__clang_major__ >= ", row.since),
        .absence = concat("hipRTC's compiler lacks this ", family.prefix,
                          "* builtin, which is required from clang ", row.since),
    });
  }
}

void add_wrappers(std::vector<NegativeApi>& apis, const char* cell, const char* common_sources,
                  const Row& row) {
  for (const std::string& name : words(row.names)) {
    apis.push_back({
        .name = name,
        .family = "wrapper",
        .macros = concat("#define CELL ", cell, "\n#define CALL(address, value) ATOMIC(",
                         row.arguments, ")\n"),
        .sources = words(concat("wrapper_addresses wrapper_half_addresses wrapper_unsupported ",
                                common_sources, ' ', row.sources)),
        .required = row.since == never ? "0" : concat("HIP_AT_LEAST(", row.since, ", 0)"),
        .absence = row.since == never
                       ? "HIP lacks this wrapper of CUDA's, and no release has to have it"
                       : concat("HIP lacks this wrapper, which is required from ", row.since, ".0"),
    });
  }
}

}  // namespace

const std::vector<NegativeApi>& negative_apis() {
  static const std::vector<NegativeApi> all = [] {
    std::vector<NegativeApi> apis;
    for (const Row& row : hip_builtins) add_builtins(apis, hip_family, row);
    for (const Row& row : scoped_builtins) add_builtins(apis, scoped_family, row);
    for (const Row& row : integer_wrappers) add_wrappers(apis, "unsigned", "", row);
    for (const Row& row : float_wrappers) add_wrappers(apis, "float", "wrapper_no_integers", row);
    return apis;
  }();
  return all;
}

}  // namespace cts

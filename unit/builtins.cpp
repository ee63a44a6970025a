// clang's __hip_atomic_* builtins.
#include "atomic_test.hpp"

// The types are given without the 8- and 16-bit ones, whose kernels have one scope each.
#define CTS_BUILTIN(name, ...)                                                                    \
  CTS_TEST(__, name, SingleThread, "[builtin][rmw][singlethread]", at_scope<Scope::singlethread>, \
           __VA_ARGS__)                                                                           \
  CTS_PATTERN_TESTS(__, name, Wavefront_, SameAddress, "[builtin][rmw][wavefront]", at_scope,     \
                    Scope::wavefront, __VA_ARGS__)                                                \
  CTS_PATTERN_TESTS(__, name, Workgroup_, SameAddress, "[builtin][rmw][workgroup]", at_scope,     \
                    Scope::workgroup, __VA_ARGS__)                                                \
  CTS_TEST(__, name, Cluster, "[builtin][rmw][cluster]", at_scope<Scope::cluster>, __VA_ARGS__)   \
  CTS_TEST(__, name, Agent, "[builtin][rmw][agent]", at_scope<Scope::agent>, __VA_ARGS__,         \
           CTS_SUBWORDS)                                                                          \
  CTS_TEST(__, name, System, "[builtin][rmw][system]", at_scope<Scope::system>, __VA_ARGS__)      \
  CTS_COMMON_TESTS(__, name, "[builtin][agent]", __VA_ARGS__, CTS_SUBWORDS)                       \
  CTS_ORDER_AND_PARTY_TESTS(name, "[builtin]", __VA_ARGS__, CTS_SUBWORDS)

namespace cts {

CTS_BUILTIN(hip_atomic_load, CTS_NUMBERS)
CTS_BUILTIN(hip_atomic_store, CTS_NUMBERS)
CTS_BUILTIN(hip_atomic_exchange, CTS_NUMBERS)
CTS_BUILTIN(hip_atomic_compare_exchange_strong, CTS_NUMBERS)
CTS_BUILTIN(hip_atomic_compare_exchange_weak, CTS_NUMBERS)
CTS_BUILTIN(hip_atomic_fetch_add, CTS_NUMBERS)
CTS_BUILTIN(hip_atomic_fetch_sub, CTS_NUMBERS)
CTS_BUILTIN(hip_atomic_fetch_and, CTS_INTEGERS)
CTS_BUILTIN(hip_atomic_fetch_or, CTS_INTEGERS)
CTS_BUILTIN(hip_atomic_fetch_xor, CTS_INTEGERS)
CTS_BUILTIN(hip_atomic_fetch_min, CTS_NUMBERS)
CTS_BUILTIN(hip_atomic_fetch_max, CTS_NUMBERS)

}  // namespace cts

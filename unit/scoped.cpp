// clang's __scoped_atomic_* builtins.
#include "atomic_test.hpp"

#define CTS_SCOPED(name, ...)                                                         \
  CTS_TEST(__, name, Scopes, "[scoped][rmw]" CTS_ALL_SCOPES, at_scope<>, __VA_ARGS__) \
  CTS_COMMON_TESTS(__, name, "[scoped][agent]", __VA_ARGS__)                          \
  CTS_ORDER_AND_PARTY_TESTS(name, "[scoped]", __VA_ARGS__)

namespace cts {

CTS_SCOPED(scoped_atomic_load_n, CTS_INTEGERS)
CTS_SCOPED(scoped_atomic_load, CTS_NUMBERS)
CTS_SCOPED(scoped_atomic_store_n, CTS_INTEGERS)
CTS_SCOPED(scoped_atomic_store, CTS_NUMBERS)
CTS_SCOPED(scoped_atomic_exchange_n, CTS_INTEGERS)
CTS_SCOPED(scoped_atomic_exchange, CTS_NUMBERS)
CTS_SCOPED(scoped_atomic_compare_exchange_n, CTS_INTEGERS)
CTS_SCOPED(scoped_atomic_compare_exchange, CTS_NUMBERS)
CTS_SCOPED(scoped_atomic_fetch_add, CTS_NUMBERS)
CTS_SCOPED(scoped_atomic_fetch_sub, CTS_NUMBERS)
CTS_SCOPED(scoped_atomic_fetch_and, CTS_INTEGERS)
CTS_SCOPED(scoped_atomic_fetch_or, CTS_INTEGERS)
CTS_SCOPED(scoped_atomic_fetch_xor, CTS_INTEGERS)
CTS_SCOPED(scoped_atomic_fetch_nand, CTS_INTEGERS)
CTS_SCOPED(scoped_atomic_fetch_min, CTS_NUMBERS)
CTS_SCOPED(scoped_atomic_fetch_max, CTS_NUMBERS)
CTS_SCOPED(scoped_atomic_fetch_uinc, CTS_INTEGERS)
CTS_SCOPED(scoped_atomic_fetch_udec, CTS_INTEGERS)
CTS_SCOPED(scoped_atomic_add_fetch, CTS_NUMBERS)
CTS_SCOPED(scoped_atomic_sub_fetch, CTS_NUMBERS)
CTS_SCOPED(scoped_atomic_and_fetch, CTS_INTEGERS)
CTS_SCOPED(scoped_atomic_or_fetch, CTS_INTEGERS)
CTS_SCOPED(scoped_atomic_xor_fetch, CTS_INTEGERS)
CTS_SCOPED(scoped_atomic_nand_fetch, CTS_INTEGERS)
CTS_SCOPED(scoped_atomic_min_fetch, CTS_NUMBERS)
CTS_SCOPED(scoped_atomic_max_fetch, CTS_NUMBERS)

}  // namespace cts

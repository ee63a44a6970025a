// The code around a function under test is written with __hip_atomic_*, since clang 15 has nothing
// else. Where a clang no longer has them, the scoped builtins stand in. Include this after any
// probe for the real ones. Generated programs and witnesses get its text too.
// NOLINTBEGIN(bugprone-reserved-identifier)
#if !__has_builtin(__hip_atomic_load)
#define CTS_SCOPED(scope) ((scope) == 6 ? 5 : 5 - (scope))
#define __hip_atomic_load(cell, order, scope) __scoped_atomic_load_n(cell, order, CTS_SCOPED(scope))
#define __hip_atomic_store(cell, value, order, scope) \
  __scoped_atomic_store_n(cell, value, order, CTS_SCOPED(scope))
#define __hip_atomic_exchange(cell, value, order, scope) \
  __scoped_atomic_exchange_n(cell, value, order, CTS_SCOPED(scope))
#define __hip_atomic_fetch_add(cell, value, order, scope) \
  __scoped_atomic_fetch_add(cell, value, order, CTS_SCOPED(scope))
#define __hip_atomic_fetch_or(cell, value, order, scope) \
  __scoped_atomic_fetch_or(cell, value, order, CTS_SCOPED(scope))
#define __hip_atomic_fetch_min(cell, value, order, scope) \
  __scoped_atomic_fetch_min(cell, value, order, CTS_SCOPED(scope))
#define __hip_atomic_compare_exchange_weak(cell, expected, value, order, failure, scope) \
  __scoped_atomic_compare_exchange_n(cell, expected, value, true, order, failure, CTS_SCOPED(scope))
#define __hip_atomic_compare_exchange_strong(cell, expected, value, order, failure, scope) \
  __scoped_atomic_compare_exchange_n(cell, expected, value, false, order, failure,         \
                                     CTS_SCOPED(scope))
#endif
// NOLINTEND(bugprone-reserved-identifier)

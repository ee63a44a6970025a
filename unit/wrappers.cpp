// The atomicX functions of HIP's headers.
#include "atomic_test.hpp"

#define CTS_WRAPPER(name, ...)                                                              \
  CTS_PATTERN_TESTS(, name, , SameAddress, "[wrapper][rmw][agent]", at_scope, Scope::agent, \
                    __VA_ARGS__)                                                            \
  CTS_PATTERN_TESTS(, name, Multi_Kernel_, Same_Address, "[wrapper][rmw][agent]", among,    \
                    Parties::two_streams, __VA_ARGS__)                                      \
  CTS_COMMON_TESTS(, name, "[wrapper][agent]", __VA_ARGS__)

#define CTS_SYSTEM_WRAPPER(name, ...)                                                            \
  CTS_TEST(, name, One_GPU, "[wrapper][rmw][system]", at_scope<>, __VA_ARGS__)                   \
  CTS_PATTERN_TESTS(, name, Peer_GPUs_, Same_Address, "[wrapper][rmw][system][multigpu]", among, \
                    Parties::peers, __VA_ARGS__)                                                 \
  CTS_HOST_TESTS(, name, "[wrapper][system]", __VA_ARGS__)                                       \
  CTS_COMMON_TESTS(, name, "[wrapper][system]", __VA_ARGS__)

namespace cts {

CTS_WRAPPER(atomicAdd, CTS_WRAPPED_NUMBERS, CTS_HALVES)
CTS_WRAPPER(atomicSub, CTS_WRAPPED_NUMBERS)
CTS_WRAPPER(atomicExch, CTS_WRAPPED_NUMBERS)
CTS_WRAPPER(atomicCAS, CTS_WRAPPED_NUMBERS, unsigned short)
CTS_WRAPPER(atomicMin, CTS_NUMBERS)
CTS_WRAPPER(atomicMax, CTS_NUMBERS)
CTS_WRAPPER(atomicAnd, CTS_INTEGERS)
CTS_WRAPPER(atomicOr, CTS_INTEGERS)
CTS_WRAPPER(atomicXor, CTS_INTEGERS)
CTS_WRAPPER(atomicInc, unsigned int)
CTS_WRAPPER(atomicDec, unsigned int)

CTS_WRAPPER(safeAtomicAdd, CTS_FLOATS)
CTS_WRAPPER(safeAtomicMin, CTS_FLOATS)
CTS_WRAPPER(safeAtomicMax, CTS_FLOATS)
CTS_WRAPPER(unsafeAtomicAdd, CTS_FLOATS, CTS_HALVES)
CTS_WRAPPER(unsafeAtomicMin, CTS_FLOATS)
CTS_WRAPPER(unsafeAtomicMax, CTS_FLOATS)
CTS_WRAPPER(atomicAddNoRet, float)

CTS_SYSTEM_WRAPPER(atomicAdd_system, CTS_WRAPPED_NUMBERS)
CTS_SYSTEM_WRAPPER(atomicSub_system, CTS_WRAPPED_NUMBERS)
CTS_SYSTEM_WRAPPER(atomicExch_system, CTS_WRAPPED_NUMBERS)
CTS_SYSTEM_WRAPPER(atomicCAS_system, CTS_WRAPPED_NUMBERS, unsigned short)
CTS_SYSTEM_WRAPPER(atomicMin_system, CTS_NUMBERS)
CTS_SYSTEM_WRAPPER(atomicMax_system, CTS_NUMBERS)
CTS_SYSTEM_WRAPPER(atomicAnd_system, CTS_INTEGERS)
CTS_SYSTEM_WRAPPER(atomicOr_system, CTS_INTEGERS)
CTS_SYSTEM_WRAPPER(atomicXor_system, CTS_INTEGERS)
CTS_SYSTEM_WRAPPER(atomicInc_system, unsigned int)
CTS_SYSTEM_WRAPPER(atomicDec_system, unsigned int)

// hip-tests has names of their own for these two.
CTS_TEST(, atomicExch, Same_Address_Compile_Time, "[wrapper][rmw][agent]", topics::uniform_address,
         CTS_WRAPPED_NUMBERS)

TEMPLATE_TEST_CASE("Unit_unsafe_atomic_add_half_and_bfloat",
                   "[atomics][unsafeAtomicAdd][wrapper][rmw][agent]", CTS_HALVES) {
  run_test(Api::api_unsafeAtomicAdd, type_of<TestType>, at_scope<>);
}

}  // namespace cts

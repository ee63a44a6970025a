#include "functions.hpp"

namespace cts::values {
namespace {

const Scenario scenario{
    "An atomic gives the right values with every valid memory order, at every scope. This runs "
    "the waits and cache operations around the instruction. The litmus tests and lowering checks "
    "test whether it orders other accesses.",
    "https://llvm.org/docs/LangRef.html#atomic-memory-ordering-constraints"};

Cases orders(const Subject& subject) {
  CaseList list(subject.level);
  for (const KernelSpec& kernel : kernels_of(Product::orders, subject)) {
    list.add(plain_case(kernel, Pattern::adjacent));
  }
  return list.take();
}

#define TESTS(function, tags, ...)                                                       \
  TEMPLATE_TEST_CASE("Unit_" #function "_Positive_Orders",                               \
                     "[atomics][fn:" #function "][rmw]" tags, int, unsigned long long) { \
    list_cases(orders, SUBJECT(function));                                               \
  }

HIP_BUILTINS(TESTS, "[builtin]" ALL_SCOPES)
SCOPED_BUILTINS(TESTS, "[scoped]" ALL_SCOPES)
GNU_BUILTINS(TESTS, "[gnu][system]")

}  // namespace
}  // namespace cts::values

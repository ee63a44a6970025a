#include "functions.hpp"

namespace cts::values {
namespace {

const Scenario scenario{
    "Each pair of special values gives a result that the operation allows: the limits of an "
    "integer, and a float's zeros, infinities, NaNs and denormals. What is unspecified passes "
    "with a note.",
    "https://llvm.org/docs/LangRef.html#atomicrmw-instruction"};

Cases edge_values(const Subject& subject) {
  Cases cases;
  for (const KernelSpec& kernel : kernels_of(Product::shapes, subject)) {
    const bool operand_is_free = kernel.shape != Shape::constant_operand;
    // Lanes that share a cell need their results, unless their order is immaterial.
    const bool can_be_judged =
        !kernel.discards || !is_uniform(kernel) || info(info(subject.api).operation).commutes;
    if (!operand_is_free || !can_be_judged) continue;
    if (is_uniform(kernel) && kernel.space == Space::generic) continue;
    if (subject.level == Level::quick && !cases.empty()) break;
    cases.push_back({.kernel = kernel, .edge_values = true});
  }
  return cases;
}

#define TESTS(function, tags, ...)                                            \
  TEMPLATE_TEST_CASE("Unit_" #function "_Positive_Edge_Values",               \
                     "[atomics][fn:" #function "][edge]" tags, __VA_ARGS__) { \
    list_cases(edge_values, SUBJECT(function));                               \
  }

HIP_BUILTINS(TESTS, "[builtin][agent]", SUBWORDS)
SCOPED_BUILTINS(TESTS, "[scoped][agent]", SUBWORDS)
GNU_BUILTINS(TESTS, "[gnu][system]", SUBWORDS)
AGENT_WRAPPERS(TESTS, "[wrapper][agent]")
SYSTEM_WRAPPERS(TESTS, "[wrapper][system]")

}  // namespace
}  // namespace cts::values

#include "topics/programs/run_cases.hpp"
#include "unit/table_test.hpp"

namespace cts::programs {
namespace {

const Scenario scenario{
    "Small generated kernels, which the compiler under test compiles at run time, give their known "
    "results. A hand-off passes a payload along a chain of flags, fences and barriers, beside a "
    "control with one edge weakened. A context puts an atomic among addresses, arithmetic and "
    "control flow. A program that fails is shrunk.",
    "https://llvm.org/docs/AMDGPUUsage.html#memory-model"};

[[maybe_unused]] const bool registered = [] {
  register_test("Unit_Generated_Positive_Hand_Offs", "[atomics][generated]",
                [] { run_cases(Kind::hand_off, {.quick = 12, .standard = 150, .full = 1000}); });
  register_test("Unit_Generated_Positive_Contexts", "[atomics][generated]",
                [] { run_cases(Kind::context, {.quick = 24, .standard = 150, .full = 1000}); });
  return true;
}();

}  // namespace
}  // namespace cts::programs

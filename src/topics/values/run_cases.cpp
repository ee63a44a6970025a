#include "run_cases.hpp"

#include "cts/catalog/support.hpp"
#include "cts/gpu/device.hpp"
#include "cts/gpu/kernel.hpp"
#include "cts/runner/run_case.hpp"
#include "cts/runner/toolchain.hpp"
#include "explanations.hpp"
#include "launch.hpp"
#include "oracle.hpp"
#include "ungated.hpp"

namespace cts::values {
namespace {

Outcome evaluate(const Case& test_case, std::uint64_t seed) {
  const Release& release = release_under_test();
  const KernelSpec& kernel = test_case.kernel;
  // Asked first, so that a machine without a GPU is an error and never a list of skips.
  const Device& gpu = device();
  const Kernel code = find_kernel(kernel_id("values", kernel));
  if (!code.exists()) return code.instead(reason_for_absence(kernel, release));
  const Support support = support_for({kernel, test_case.memory, test_case.parties}, gpu, release);
  if (support.kind == Support::Kind::skip) return skipped(support.reason, support.message);

  const Plan plan = make_plan(test_case, gpu, seed);
  const Observation seen = launch(plan, test_case.memory, test_case.parties);
  const bool may_flush =
      test_case.edge_values && may_flush_denormals(kernel, gpu, release, tested_toolchain().flags);
  const auto oracle = [&](const Plan& planned, const Observation& observed) {
    return test_case.edge_values ? judge_edge_values(planned, observed, may_flush)
                                 : judge(planned, observed);
  };
  return as_far_as_promised(judge_and_explain(plan, seen, oracle, test_case.parties), support);
}

}  // namespace

void run_test(const Cases& cases) {
  for (const Case& test_case : cases) {
    run_case(parameters_of(test_case), kernel_id("values", test_case.kernel),
             [&](std::uint64_t seed) { return evaluate(test_case, seed); });
  }
  finish_test();
}

}  // namespace cts::values

#include "cts/run_cases.hpp"

#include "availability.hpp"
#include "cts/kernel_table.hpp"
#include "cts/launch.hpp"
#include "cts/oracle.hpp"
#include "cts/run_case.hpp"
#include "cts/support.hpp"
#include "cts/toolchain.hpp"

namespace cts {
namespace {

Outcome evaluate(const Case& test_case, std::uint64_t seed) {
  const Release& release = release_under_test();
  const KernelSpec& kernel = test_case.kernel;
  // Asked first, so that a machine without a GPU is an error and never a list of skips.
  const Device& gpu = device();
  const KernelEntry::State state = find_kernel(kernel).state;
  if (state != KernelEntry::State::built) {
    return without_kernel(state, excuse_for_absence(kernel, release));
  }
  const Support support = support_for(test_case, gpu, release);
  if (support.kind == Support::Kind::skip) return skipped(support.reason);

  const Plan plan = make_plan(test_case, gpu, seed);
  const Observation seen = launch(plan, test_case.memory, test_case.parties);
  if (!test_case.edge_values) return excuse(judge(plan, seen), support);
  return judge_edge_values(plan, seen,
                           may_flush_denormals(kernel, gpu, release, toolchain().flags));
}

}  // namespace

void run_cases(const Cases& cases) {
  for (const Case& test_case : cases) {
    run_case(name_of(test_case), [&](std::uint64_t seed) { return evaluate(test_case, seed); });
  }
}

}  // namespace cts

#include "run_cases.hpp"

#include "cts/catalog/support.hpp"
#include "cts/gpu/buffer.hpp"
#include "cts/gpu/device.hpp"
#include "cts/gpu/kernel.hpp"
#include "cts/runner/run_case.hpp"
#include "cts/runner/toolchain.hpp"
#include "launch.hpp"
#include "topics/values/oracle/explanations.hpp"
#include "topics/values/oracle/oracle.hpp"
#include "topics/values/oracle/ungated.hpp"
#include "topics/values/reproducing/reproducer.hpp"

namespace cts::values {
namespace {

bool may_flush(const Case& test_case) {
  return test_case.edge_values &&
         may_flush_denormals(test_case.kernel, device(), release_under_test(),
                             tested_toolchain().flags);
}

Support support_of(const Case& test_case) {
  return support_for({test_case.kernel, test_case.memory, test_case.parties}, device(),
                     release_under_test());
}

Oracle oracle_for(const Case& test_case) {
  if (!test_case.edge_values) return judge;
  return [flushes = may_flush(test_case)](const Plan& plan, const Observation& seen) {
    return judge_edge_values(plan, seen, flushes);
  };
}

Reproducer reproduce(const Case& test_case, std::uint64_t seed, const Outcome& failure) {
  const KernelSpec& kernel = test_case.kernel;
  Reproducer reproducer =
      no_reproducer("it shrinks neither to a few calls nor to many of one; use its replay");
  if (failure.kind == FailureKind::compiler_crash || failure.kind == FailureKind::missing_api) {
    reproducer = kernel_alone(kernel, failure);
  } else if (const auto shrunk = shrink(test_case, make_plan(test_case, device(), seed), failure,
                                        launch, oracle_for(test_case))) {
    reproducer = reproducer_of(*shrunk, failure, device(), may_flush(test_case));
  }
  reproducer.any_memory = kernel_id("values", kernel).any_memory;
  reproducer.device = &device();
  return reproducer;
}

Outcome launch_and_judge(const Case& test_case, std::uint64_t seed) {
  const KernelSpec& kernel = test_case.kernel;
  // Asked first, so that a machine without a GPU is an error and never a list of skips.
  const Device& gpu = device();
  const Kernel code = find_kernel(kernel_id("values", kernel));
  if (!code.exists()) return code.instead(reason_for_absence(kernel, release_under_test()));
  const Support support = support_of(test_case);
  if (support.kind == Support::Kind::skip) return skipped(support.reason, support.message);

  const Plan plan = make_plan(test_case, gpu, seed);
  const Observation seen = launch(plan, test_case.memory, test_case.parties);
  return as_far_as_promised(judge_and_explain(plan, seen, oracle_for(test_case), test_case.parties),
                            support);
}

Outcome evaluate(const Case& test_case, std::uint64_t seed) {
  Outcome outcome = launch_and_judge(test_case, seed);
  if (outcome.status == Outcome::Status::fail) {
    outcome.reproducer = [=] { return reproduce(test_case, seed, outcome); };
  }
  return outcome;
}

Runs when(const Case& test_case) {
  if (device_if_present() && support_of(test_case).kind == Support::Kind::skip) return Runs::ahead;
  // Another GPU has no stream for each thread, and pages that migrate stall all kernels.
  if (has_peer(test_case.parties) || is_managed(test_case.memory)) return Runs::in_turn;
  if (test_case.parties != Parties::one_kernel) return Runs::ahead_with_parties;
  return is_pinned(test_case.memory) ? Runs::ahead_on_host_memory : Runs::ahead;
}

}  // namespace

Reproducer reproducer_by_value_test(Api api, Type type, std::uint64_t seed) {
  for (const bool edge_values : {false, true}) {
    const Outcome outcome =
        evaluate({.kernel = plain_kernel(api, type), .edge_values = edge_values}, seed);
    if (outcome.reproducer) return outcome.reproducer();
  }
  return no_reproducer("the function's plainest value tests pass; use its replay");
}

void run_test(const Cases& cases) {
  for (const Case& test_case : cases) {
    run_case(
        parameters_of(test_case), kernel_id("values", test_case.kernel),
        [test_case](std::uint64_t seed) { return evaluate(test_case, seed); }, when(test_case));
  }
  finish_test();
}

}  // namespace cts::values

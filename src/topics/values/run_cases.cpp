#include "run_cases.hpp"

#include "cts/catalog/support.hpp"
#include "cts/runner/case.hpp"
#include "launch.hpp"
#include "topics/values/oracle/explanations.hpp"
#include "topics/values/oracle/oracle.hpp"
#include "topics/values/oracle/ungated.hpp"
#include "topics/values/reproducing/reproducer.hpp"

namespace cts::values {
namespace {

bool may_flush(const Setup& setup, const Case& test_case) {
  return test_case.edge_values && may_flush_denormals(test_case.kernel, setup.device(),
                                                      setup.release, setup.toolchain.flags);
}

Support support_of(const Setup& setup, const Case& test_case) {
  return support_for({test_case.kernel, test_case.memory, test_case.parties}, setup.device(),
                     setup.release);
}

Oracle oracle_for(const Setup& setup, const Case& test_case) {
  if (!test_case.edge_values) return judge;
  return [flushes = may_flush(setup, test_case)](const Plan& plan, const Observation& seen) {
    return judge_edge_values(plan, seen, flushes);
  };
}

Reproducer reproduce(Context& context, const Case& test_case, Seed seed, const Outcome& failure) {
  const KernelSpec& kernel = test_case.kernel;
  const Device& device = context.device();
  Reproducer reproducer =
      no_reproducer("the failure does not shrink to a small program; use the replay command");
  if (failure.kind == FailureKind::compiler_crash || failure.kind == FailureKind::missing_api) {
    reproducer = kernel_alone(kernel, failure);
  } else if (const auto shrunk = shrink(test_case, make_plan(test_case, device, seed), failure,
                                        std::bind_front(launch, std::ref(context.gpu())),
                                        oracle_for(context, test_case))) {
    reproducer = reproducer_of(*shrunk, failure, device, may_flush(context, test_case));
  }
  reproducer.any_memory = kernel_id("values", kernel).any_memory;
  reproducer.device = &device;
  return reproducer;
}

Outcome launch_and_judge(Context& context, const Case& test_case, Seed seed) {
  const KernelSpec& kernel = test_case.kernel;
  // Asked first, so that a machine without a GPU is an error and never a list of skips.
  Gpu& gpu = context.gpu();
  const Kernel code = gpu.kernel(kernel_id("values", kernel));
  if (!code.exists()) return code.instead(reason_for_absence(kernel, context.release));
  const Support support = support_of(context, test_case);
  if (support.kind == Support::Kind::skip) return skipped(support.reason, support.message);

  const Plan plan = make_plan(test_case, gpu.device(), seed);
  const Observation seen = launch(gpu, plan, test_case.memory, test_case.parties);
  return as_far_as_promised(
      judge_and_explain(plan, seen, oracle_for(context, test_case), test_case.parties), support);
}

Outcome evaluate(Context& context, const Case& test_case, Seed seed) {
  Outcome outcome = launch_and_judge(context, test_case, seed);
  if (outcome.status == Outcome::Status::fail) {
    outcome.reproducer = [=, &context] { return reproduce(context, test_case, seed, outcome); };
  }
  return outcome;
}

Sharing sharing_of(const Setup& setup, const Case& test_case) {
  if (setup.device_if_present && support_of(setup, test_case).kind == Support::Kind::skip) {
    return Sharing::with_any;
  }
  // Another GPU has no stream for each thread, and pages that migrate stall all kernels.
  if (has_peer(test_case.parties) || is_managed(test_case.memory)) return Sharing::alone;
  if (test_case.parties != Parties::one_kernel) return Sharing::with_parties;
  return is_pinned(test_case.memory) ? Sharing::with_host_memory : Sharing::with_any;
}

}  // namespace

Reproducer reproducer_by_value_test(Context& context, Api api, Type type, Seed seed) {
  for (const bool edge_values : {false, true}) {
    const Outcome outcome =
        evaluate(context, {.kernel = plain_kernel(api, type), .edge_values = edge_values}, seed);
    if (outcome.reproducer) return outcome.reproducer();
  }
  return no_reproducer("the function's simplest value tests pass; use the replay command");
}

void list_cases(const std::function<Cases(Level)>& cases_at) {
  cts::list_cases([&](const Setup& setup) {
    std::vector<cts::Case> cases;
    for (const Case& each : cases_at(setup.options.level)) {
      const Needs needs{
          .kernel = kernel_id("values", each.kernel),
          .sharing = sharing_of(setup, each),
          .is_costly = each.grid == Grid::fills_device && each.memory != Memory::device};
      cases.push_back({parameters_of(each), needs, [each](Context& context, Seed seed) {
                         return evaluate(context, each, seed);
                       }});
    }
    return cases;
  });
}

}  // namespace cts::values

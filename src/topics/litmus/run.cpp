#include "run.hpp"

#include <algorithm>

#include "arena.hpp"
#include "promises.hpp"
#include "reproducer.hpp"
#include "tally.hpp"

namespace cts::litmus {
namespace {

KernelId kernel_id(const Spec& test) {
  return {"litmus", kernel_key(test),
          test.primitive.fence == Fence::threadfence ? Headers::runtime : Headers::none,
          test.scope == Scope::system};
}

Observation observe(const Arena& arena, const Kernel& kernel, const Case& test_case,
                    const Spec& spec, Arguments parameters) {
  parameters.key = key_of(spec);
  const std::vector<std::uint8_t> host_reports = arena.run(kernel, parameters);
  Observation seen{arena.reports<std::uint8_t>(), {}};
  std::ranges::copy(host_reports, &seen.reports[test_case.outsider() * host_reports.size()]);
  if (info(spec.litmus).reads() == 0) seen.locations = arena.locations();
  return seen;
}

Outcome evaluate(Context& context, const Case& test_case, Seed seed) {
  const Device& gpu = context.device();
  const Release& release = context.release;
  const Spec& spec = test_case.spec;
  const Kernel kernel = context.gpu().kernel(kernel_id(spec));
  if (!kernel.exists()) return kernel.instead(reason_for_absence(spec, release));
  if (auto skip = unless_supported(test_case, gpu, release)) return *skip;

  Random random(seed);
  const Litmus& litmus = info(spec.litmus);
  const Arrangement arrangement = arrangement_of(test_case);
  const Plan plan = make_plan(arrangement, gpu, context.options.level, random);
  const Arena arena(context.gpu(), arrangement, plan,
                    {Layout{litmus.locations(), plan.instances(), {}}.words(),
                     std::size_t{plan.instances()} * litmus.thread_count()});
  Tally test(spec);
  Tally control(control_of(spec));
  launch_until_confirmed(arrangement, plan, gpu, random, [&](Arguments parameters) {
    parameters.encoding = encoding_for(spec.primitive.api);
    parameters.plain_payload_words = litmus.plain_payload_words;
    test.add(observe(arena, kernel, test_case, spec, parameters), parameters);
    control.add(observe(arena, kernel, test_case, control_of(spec), parameters), parameters);
    return progress_of(judge(test, control));
  });
  return judge(test, control);
}

// Another GPU has no stream for each thread, and pages that migrate stall all kernels.
Sharing sharing_of(const Setup& setup, const Case& test_case) {
  if (!test_case.has_peer() && !test_case.on_peer && !is_managed(test_case.memory)) {
    return is_pinned(test_case.memory) ? Sharing::with_host_memory : Sharing::with_any;
  }
  const bool skips =
      setup.device_if_present && unless_supported(test_case, setup.device(), setup.release);
  return skips ? Sharing::with_any : Sharing::alone;
}

cts::Case case_of(const Setup& setup, const Case& test_case) {
  const auto run = [test_case](Context& context, Seed seed) {
    Outcome outcome = evaluate(context, test_case, seed);
    if (outcome.kind == FailureKind::forbidden_outcome ||
        outcome.kind == FailureKind::compiler_crash) {
      outcome.reproducer = [=, &context] {
        return reproducer_of(test_case, outcome, context.device());
      };
    }
    return outcome;
  };
  return {parameters_of(test_case), {kernel_id(test_case.spec), sharing_of(setup, test_case)}, run};
}

}  // namespace

CaseLister lister_of(std::function<Cases(Level)> cases_at) {
  return [cases_at = std::move(cases_at)](const Setup& setup) {
    std::vector<cts::Case> cases;
    for (const Case& each : cases_at(setup.options.level)) cases.push_back(case_of(setup, each));
    return cases;
  };
}

}  // namespace cts::litmus

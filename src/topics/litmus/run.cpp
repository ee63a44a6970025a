#include "run.hpp"

#include "arena.hpp"
#include "promises.hpp"
#include "reproducer.hpp"

namespace cts::litmus {
namespace {

// A first launch may be spent on loading the kernel, and a busy host may miss one.
constexpr unsigned spare_launches = 4;

Outcome evaluate(Context& context, const Case& test_case, Seed seed) {
  const Device& gpu = context.device();
  const Release& release = context.release;
  const Spec& spec = test_case.spec;
  const Kernel kernel = context.gpu().kernel(kernel_id(spec));
  if (!kernel.exists()) return kernel.instead(reason_for_absence(spec, release));
  if (auto skip = unless_supported(test_case, gpu, release)) return *skip;

  Random random(seed);
  const Plan plan = make_plan(test_case, gpu, context.options.level, random);
  const Arena arena(context.gpu(), test_case, plan);
  Tally test(spec);
  Tally control(control_of(spec));
  for (unsigned launch = 0; launch < plan.launches + spare_launches; ++launch) {
    if (launch >= plan.launches && test.tested_something()) break;
    const Arguments parameters = draw_parameters(test_case, plan, gpu, random);
    test.add(arena.run(spec, parameters), parameters);
    control.add(arena.run(control_of(spec), parameters), parameters);
  }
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

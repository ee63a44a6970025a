#include "run.hpp"

#include "arena.hpp"
#include "cts/gpu/device.hpp"
#include "cts/runner/run_case.hpp"
#include "promises.hpp"
#include "reproducer.hpp"

namespace cts::litmus {
namespace {

// A first launch may be spent on loading the kernel, and a busy host may miss one.
constexpr unsigned spare_launches = 4;

Outcome evaluate(const Case& test_case, std::uint64_t seed) {
  const Device& gpu = device();
  const Release& release = release_under_test();
  const Spec& spec = test_case.spec;
  const Kernel kernel = find_kernel(kernel_id(spec));
  if (!kernel.exists()) return kernel.instead(reason_for_absence(spec, release));
  if (auto skip = unless_supported(test_case, gpu, release)) return *skip;

  Random random(seed);
  const Plan plan = make_plan(test_case, gpu, options().level, random);
  const Arena arena(test_case, plan);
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
Runs when(const Case& test_case) {
  if (!test_case.has_peer() && !test_case.on_peer && !is_managed(test_case.memory)) {
    return is_pinned(test_case.memory) ? Runs::ahead_on_host_memory : Runs::ahead;
  }
  const Device* const gpu = device_if_present();
  const bool skips = gpu != nullptr && unless_supported(test_case, *gpu, release_under_test());
  return skips ? Runs::ahead : Runs::in_turn;
}

}  // namespace

void run_cases(const Cases& cases) {
  for (const Case& test_case : cases) {
    const auto body = [test_case](std::uint64_t seed) {
      Outcome outcome = evaluate(test_case, seed);
      if (outcome.kind == FailureKind::forbidden_outcome ||
          outcome.kind == FailureKind::compiler_crash) {
        outcome.reproducer = [=] { return reproducer_of(test_case, outcome, device()); };
      }
      return outcome;
    };
    run_case(parameters_of(test_case), kernel_id(test_case.spec), body, when(test_case));
  }
}

}  // namespace cts::litmus

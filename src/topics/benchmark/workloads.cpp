// Times the collectives, with their loads and stores.
#include "benchmark.hpp"
#include "cts/gpu/device.hpp"
#include "cts/runner/run_case.hpp"
#include "cts/text.hpp"
#include "timing.hpp"
#include "topics/collective/launch.hpp"

namespace cts::benchmark {
namespace {

Outcome evaluate(const collective::Case& test_case, std::uint64_t seed) {
  collective::Extents extents = extents_of(test_case, device());
  if (!device().simulated) {
    // The host has to check every thread's every round, which bounds both.
    extents.blocks = 1024 / extents.block_size * device().compute_units;
    extents.rounds = 64;
  }
  const collective::Plan plan = make_plan(test_case.workload, test_case.type, extents, seed);
  const Kernel kernel = find_kernel(kernel_id(test_case.workload, test_case.type));
  if (!kernel.exists()) return kernel.instead({});

  const collective::Launcher launcher(plan, kernel);
  collective::Image approved;
  const auto trial = [&](unsigned /*rounds*/) -> Sample {
    launcher.reset();
    const double seconds = seconds_of([&] { launcher.start(); });
    collective::Image seen = launcher.collect();
    if (seen == approved) return {passed(plan.operations()), seconds};
    approved = std::move(seen);  // a failure is the last launch
    return {judge(plan, approved), seconds};
  };
  return time_and_enter(trial, {extents.rounds, extents.rounds},
                        "Workloads: " + parameters_of(test_case).name(),
                        concat(info_of(test_case.workload).name, " - ", info(test_case.type).name));
}

}  // namespace

void time_workload(collective::Subject subject) {
  const collective::Case test_case{subject.workload, subject.type, collective::Block::several_waves,
                                   collective::Grid::fills_device};
  run_case(parameters_of(test_case), kernel_id(subject.workload, subject.type),
           [&](std::uint64_t seed) { return evaluate(test_case, seed); });
}

}  // namespace cts::benchmark

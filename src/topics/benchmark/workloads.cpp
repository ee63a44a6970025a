// Times the collectives, with their loads and stores.
#include "benchmark.hpp"
#include "cts/text.hpp"
#include "timing.hpp"
#include "topics/collective/launch.hpp"

namespace cts::benchmark {
namespace {

Outcome evaluate(Gpu& gpu, const collective::Case& test_case, Seed seed) {
  const Device& device = gpu.device();
  collective::Extents extents = extents_of(test_case, device);
  if (!device.simulated) {
    // The host has to check every thread's every round, which bounds both.
    extents.blocks = 1024 / extents.block_size * device.compute_units;
    extents.rounds = 64;
  }
  const collective::Plan plan = make_plan(test_case.workload, test_case.type, extents, seed);
  const Kernel kernel = gpu.kernel(kernel_id(test_case.workload, test_case.type));
  if (!kernel.exists()) return kernel.instead({});

  const collective::Launcher launcher(gpu, plan, kernel);
  collective::Image approved;
  const auto trial = [&](unsigned /*rounds*/) -> Sample {
    launcher.reset();
    const double seconds = seconds_of([&] { launcher.start(); });
    collective::Image seen = launcher.collect();
    if (seen == approved) return {passed(plan.operations()), seconds};
    approved = std::move(seen);  // a failure is the last launch
    return {judge(plan, approved), seconds};
  };
  return time_and_enter(device, trial, {extents.rounds, extents.rounds},
                        "Workloads: " + parameters_of(test_case).name(),
                        concat(info_of(test_case.workload).name, " - ", info(test_case.type).name));
}

}  // namespace

std::vector<Case> time_workload(collective::Subject subject, const Setup& /*setup*/) {
  const collective::Case test_case{subject.workload, subject.type, collective::Block::several_waves,
                                   collective::Grid::fills_device};
  const Needs needs{kernel_id(subject.workload, subject.type)};
  return {{parameters_of(test_case), needs,
           [=](Context& context, Seed seed) { return evaluate(context.gpu(), test_case, seed); }}};
}

}  // namespace cts::benchmark

#include "launch.hpp"

namespace cts::collective {

std::vector<cts::Case> list_cases(Subject subject, const Setup& setup) {
  const Needs needs{kernel_id(subject.workload, subject.type), Sharing::with_any};
  std::vector<cts::Case> cases;
  for (const Case& each : cases_of(subject.workload, subject.type, setup.options.level)) {
    cases.push_back({parameters_of(each), needs, [each](Context& context, Seed seed) {
                       Gpu& gpu = context.gpu();
                       const Extents extents = extents_of(each, gpu.device());
                       return launch_and_judge(gpu,
                                               make_plan(each.workload, each.type, extents, seed),
                                               gpu.kernel(kernel_id(each.workload, each.type)));
                     }});
  }
  return cases;
}

}  // namespace cts::collective

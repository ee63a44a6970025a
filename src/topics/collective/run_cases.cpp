#include "cts/gpu/device.hpp"
#include "cts/runner/run_case.hpp"
#include "launch.hpp"

namespace cts::collective {

void run_cases(Workload workload, Type type) {
  for (const Case& test_case : cases_of(workload, type, options().level)) {
    run_case(parameters_of(test_case), [&](std::uint64_t seed) {
      return launch_and_judge(make_plan(workload, type, extents_of(test_case, device()), seed),
                              kernel_of(workload, type));
    });
  }
}

}  // namespace cts::collective

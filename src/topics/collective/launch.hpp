// Carries out a workload's plan on the device under test. All of it throws DeviceError.
#pragma once

#include "plan.hpp"

namespace cts::collective {

// The steps of a launch, apart so that one can be timed. Launchers share their device memory, so
// only the newest is usable.
class Launcher {
 public:
  Launcher(const Plan& plan, const void* kernel);

  void reset() const;
  void start() const;
  Image collect() const;

 private:
  const Plan& plan_;
  const void* kernel_;
};

// For one of all_subjects(). Null if the kernels crashed the compiler.
const void* kernel_of(Workload workload, Type type);

Outcome launch_and_judge(const Plan& plan, const void* kernel);

}  // namespace cts::collective

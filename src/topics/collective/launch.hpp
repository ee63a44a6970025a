// Carries out a workload's plan on the device under test. All of it throws DeviceError.
#pragma once

#include "cts/gpu/gpu.hpp"
#include "plan.hpp"

namespace cts::collective {

// The steps of a launch, apart so that one can be timed. Launchers share their device memory, so
// only the newest is usable.
class Launcher {
 public:
  Launcher(Gpu& gpu, const Plan& plan, const Kernel& kernel);

  void reset() const;
  void start() const;
  Image collect() const;

 private:
  Gpu& gpu_;
  const Plan& plan_;
  Kernel kernel_;
  Buffer& inputs_ = gpu_.buffer("collective inputs");
  Buffer& arrays_ = gpu_.buffer("collective arrays");
};

// For one of all_subjects().
KernelId kernel_id(Workload workload, Type type);

Outcome launch_and_judge(Gpu& gpu, const Plan& plan, const Kernel& kernel);

}  // namespace cts::collective

// The device, for self-tests that launch kernels without the runner.
#pragma once

#include "cts/gpu/gpu.hpp"

namespace cts {

inline Context& test_context() {
  static const Options options;
  static const std::set<std::string> no_tests;
  static HipMachine machine;
  static Context context({.options = options,
                          .toolchain = build_toolchain(),
                          .selected_tests = no_tests,
                          .device_if_present = machine.open_device(options)},
                         machine);
  return context;
}

inline Gpu& test_gpu() { return test_context().gpu(); }

}  // namespace cts

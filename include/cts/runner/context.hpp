// All that a test may know while it lists its cases, and all that a case may use while it runs.
#pragma once

#include <cstdint>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "cts/catalog/device.hpp"
#include "cts/errors.hpp"
#include "cts/runner/options.hpp"
#include "cts/runner/outcome.hpp"
#include "cts/runner/toolchain.hpp"

namespace cts {

class Gpu;      // cts/gpu/gpu.hpp
class Machine;  // machine.hpp

// A case runs once for each iteration, each time with a seed of its own.
struct Iterations {
  std::uint64_t first = 0;
  std::uint64_t end = 1;
};

struct Setup {
  const Options& options;
  const Toolchain& toolchain;  // the build's, or what --compiler and --compiler-flags make of it
  const std::set<std::string>& selected_tests;  // all that this process has, with their types
  Release release = release_of(toolchain);
  std::optional<Device> device_if_present = {};
  std::string why_no_device = "no device has been opened";
  Iterations iterations = {0, options.iterations};

  [[nodiscard]] const Device& device() const {
    if (!device_if_present) throw NoDevice(why_no_device);
    return *device_if_present;
  }

  [[nodiscard]] bool is_on_hardware() const {
    return device_if_present && !device_if_present->simulated;
  }

  // For a repair, or to shrink it. A fault can reset a GPU and end other people's work.
  [[nodiscard]] bool may_run_again(const Outcome& failure) const {
    return !is_fault(failure) || !is_on_hardware() || !options.reproducer_directory.empty();
  }
};

// Each thread that runs cases has one.
class Context : public Setup {
 public:
  Context(const Setup& setup, Machine& machine) : Setup(setup), machine_(machine) {}
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  // This thread's stream and buffers on the device. Throws NoDevice.
  Gpu& gpu();

  bool shares_gpu = false;           // other threads run cases meanwhile
  std::vector<std::string> repairs;  // that its kernel gets, while a failure is tried again
  double longest_launch = 0;         // in seconds, since the case began its seed

 private:
  Machine& machine_;
  std::shared_ptr<Gpu> gpu_;
};

}  // namespace cts

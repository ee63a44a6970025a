// What the runner asks of a GPU runtime. It links none itself, so its tests can bring a fake one.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <set>
#include <vector>

#include "cts/catalog/kernel_id.hpp"
#include "cts/runner/context.hpp"

namespace cts {

// The GPUs that tests can be spread over.
struct GpuPool {
  std::vector<int> indices;  // of those that have the device's target, itself included
  bool all_peers = true;     // each can reach the memory of every other
};

using CompileProgress = std::function<void(std::size_t done, std::size_t total)>;

class Machine {
 public:
  virtual ~Machine() = default;

  // The device that --device-index names. Throws NoDevice or DeviceError.
  virtual Device open_device(const Options& options) = 0;
  // Gives it a little work, since a GPU that has not recovered from a fault may still open. Throws
  // DeviceError.
  virtual void try_device(const Device& device) = 0;
  virtual GpuPool gpu_pool(const Device& device) = 0;

  // With --compiler, before the first case. Compiling many kernels at once is far quicker.
  virtual void compile(const Setup& setup, const std::set<KernelId>& kernels,
                       const CompileProgress& progress) = 0;

  // Makes the context's device that of the calling thread.
  virtual std::shared_ptr<Gpu> open_gpu(Context& context) = 0;

  // After some errors, such as a memory fault, a runtime fails every later call of the process.
  virtual bool is_spoiled() = 0;
};

}  // namespace cts

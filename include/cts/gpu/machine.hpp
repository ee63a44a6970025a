// The machine that HIP, or CUDA, gives the runner.
#pragma once

#include <array>
#include <mutex>

#include "cts/gpu/kernel.hpp"
#include "cts/gpu/launch_slots.hpp"
#include "cts/runner/machine.hpp"

namespace cts {

// What the threads that use one device have in common.
struct SharedGpu {
  Kernels kernels;
  LaunchSlots slots;
  std::mutex variable;  // for the one __device__ array
  // One case with several parties at a time: any call to the runtime could delay a party.
  std::mutex parties;
  std::array<hipStream_t, 2> party_streams = {};
};

class HipMachine final : public Machine {
 public:
  Device open_device(const Options& options) override;
  void try_device(const Device& device) override;
  GpuPool gpu_pool(const Device& device) override;
  void compile(const Setup& setup, const std::set<KernelId>& kernels,
               const CompileProgress& progress) override;
  std::shared_ptr<Gpu> open_gpu(Context& context) override;
  bool is_spoiled() override;

 private:
  SharedGpu& shared_ = *new SharedGpu;  // never destroyed: the runtime may be gone by then
};

}  // namespace cts

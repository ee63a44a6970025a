#include "cts/gpu/machine.hpp"

#include "cts/gpu/device.hpp"
#include "cts/gpu/gpu.hpp"

namespace cts {

Device HipMachine::open_device(const Options& options) { return cts::open_device(options); }

GpuPool HipMachine::gpu_pool(const Device& device) { return cts::gpu_pool(device); }

void HipMachine::compile(const Setup& setup, const std::set<KernelId>& kernels,
                         const CompileProgress& progress) {
  shared_.kernels.compile(setup, kernels, progress);
}

std::shared_ptr<Gpu> HipMachine::open_gpu(const Context& context) {
  return std::make_shared<Gpu>(context, shared_);
}

bool HipMachine::is_spoiled() { return hipDeviceSynchronize() != hipSuccess; }

}  // namespace cts

#include "cts/gpu/machine.hpp"

#include "cts/gpu/device.hpp"
#include "cts/gpu/gpu.hpp"

namespace cts {

Device HipMachine::open_device(const Options& options) { return cts::open_device(options); }

// The runtime fills memory with a kernel of its own, so no code under test is involved.
void HipMachine::try_device(const Device& device) {
  constexpr unsigned char mark = 0x5a;
  check(hipSetDevice(device.index), "hipSetDevice");
  Buffer buffer;
  buffer.reserve(1);
  check(hipMemset(buffer.device_pointer(), mark, buffer.capacity()), "hipMemset");
  unsigned char seen = 0;
  check(hipMemcpy(&seen, buffer.device_pointer(), 1, hipMemcpyDeviceToHost), "hipMemcpy");
  if (seen != mark) throw DeviceError("hipMemset changed nothing");
}

GpuPool HipMachine::gpu_pool(const Device& device) { return cts::gpu_pool(device); }

void HipMachine::compile(const Setup& setup, const std::set<KernelId>& kernels,
                         const CompileProgress& progress) {
  shared_.kernels.compile(setup, kernels, progress);
}

std::shared_ptr<Gpu> HipMachine::open_gpu(Context& context) {
  return std::make_shared<Gpu>(context, shared_);
}

bool HipMachine::is_spoiled() { return hipDeviceSynchronize() != hipSuccess; }

}  // namespace cts

#include "cts/gpu/buffer.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "compiled_kernels.hpp"
#include "cts/gpu/kernel_registry.hpp"
#include "cts/gpu/runtime.hpp"
#include "cts/gpu/stream.hpp"
#include "cts/runner/options.hpp"
#include "cts/runner/run_case.hpp"

namespace cts {
namespace {

constexpr std::size_t largest_page = 65536;

void* pinned(std::size_t bytes, unsigned coherence) {
  void* pointer = nullptr;
  check(hipHostMalloc(&pointer, bytes, hipHostMallocMapped | hipHostMallocPortable | coherence),
        "hipHostMalloc");
  return pointer;
}

void* registered(std::size_t bytes) {
  void* const pointer = std::aligned_alloc(largest_page, bytes);
  if (pointer == nullptr) throw std::bad_alloc();
  const hipError_t error = hipHostRegister(pointer, bytes, hipHostRegisterMapped);
  if (error != hipSuccess) std::free(pointer);
  check(error, "hipHostRegister");
  return pointer;
}

// Some ROCm releases offer it on a PCIe card only with HSA_FORCE_FINE_GRAIN_PCIE=1.
void* fine_grained(std::size_t bytes) {
  void* pointer = nullptr;
  if (platform::malloc_fine_grained(&pointer, bytes) == hipSuccess && pointer != nullptr) {
    return pointer;
  }
  static_cast<void>(hipGetLastError());
  throw Unavailable("the runtime offers no fine-grained device memory");
}

void* device_variable() {
  if (options().replaces_kernels()) return compiled_device_variable();
  void* pointer = nullptr;
  check(hipGetSymbolAddress(&pointer, device_variable_symbol()), "hipGetSymbolAddress");
  return pointer;
}

}  // namespace

void Buffer::allocate(std::size_t bytes) {
  switch (memory_) {
    case Memory::device: check(hipMalloc(&pointer_, bytes), "hipMalloc"); break;
    case Memory::fine_grained: pointer_ = fine_grained(bytes); break;
    case Memory::host_coherent: pointer_ = pinned(bytes, hipHostMallocCoherent); break;
    case Memory::host_noncoherent: pointer_ = pinned(bytes, hipHostMallocNonCoherent); break;
    case Memory::host_registered: pointer_ = registered(bytes); break;
    case Memory::device_variable:
      if (bytes > device_variable_bytes) throw std::logic_error("the plan outgrew the variable");
      pointer_ = device_variable();
      break;
    case Memory::managed:
    case Memory::managed_prefetched:
      check(hipMallocManaged(&pointer_, bytes, hipMemAttachGlobal), "hipMallocManaged");
      break;
  }
  capacity_ = bytes;
}

void Buffer::release() {
  capacity_ = 0;
  void* const pointer = std::exchange(pointer_, nullptr);
  if (pointer == nullptr || memory_ == Memory::device_variable) return;
  if (memory_ == Memory::host_registered) {
    check(hipHostUnregister(pointer), "hipHostUnregister");
    std::free(pointer);
  } else if (is_pinned(memory_)) {
    check(hipHostFree(pointer), "hipHostFree");
  } else {
    check(hipFree(pointer), "hipFree");
  }
}

void Buffer::reserve(std::size_t bytes) {
  if (bytes <= capacity_) return;
  own_stream();  // which gives a new thread its device
  release();
  // Freeing waits for every thread's kernels, so those that run ahead start with room to spare.
  const bool is_roomy = is_running_ahead() && memory_ == Memory::device;
  allocate(std::max(std::bit_ceil(bytes), is_roomy ? std::size_t{1} << 20 : largest_page));
}

unsigned char* Buffer::host_pointer() const {
  return is_pinned(memory_) || is_managed(memory_) ? static_cast<unsigned char*>(pointer_)
                                                   : nullptr;
}

unsigned char* Buffer::device_pointer() const {
  void* pointer = pointer_;
  if (is_pinned(memory_)) {
    check(hipHostGetDevicePointer(&pointer, pointer_, 0), "hipHostGetDevicePointer");
  }
  return static_cast<unsigned char*>(pointer);
}

void Buffer::write(const void* from, std::size_t bytes) {
  reserve(bytes);
  if (host_pointer() == nullptr) {
    copy_to_device(pointer_, {{static_cast<const std::byte*>(from), bytes}});
  } else {
    std::memcpy(pointer_, from, bytes);
  }
  if (memory_ == Memory::managed_prefetched) {
    check(platform::prefetch(pointer_, capacity_, device().index), "hipMemPrefetchAsync");
  }
}

void Buffer::read(void* to, std::size_t bytes) const {
  if (host_pointer() == nullptr) {
    copy_to_host({{static_cast<std::byte*>(to), bytes}}, pointer_);
  } else {
    std::memcpy(to, pointer_, bytes);
  }
}

void Buffer::fill(unsigned char byte, std::size_t bytes) const {
  if (host_pointer() == nullptr) {
    fill_on_device(pointer_, byte, bytes);
  } else {
    std::memset(pointer_, byte, bytes);
  }
}

}  // namespace cts

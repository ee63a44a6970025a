#include "cts/gpu/buffer.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <utility>

#include "cts/gpu/runtime.hpp"

namespace cts {
namespace {

void* pinned(std::size_t bytes, unsigned coherence) {
  void* pointer = nullptr;
  check(hipHostMalloc(&pointer, bytes, hipHostMallocMapped | hipHostMallocPortable | coherence),
        "hipHostMalloc");
  return pointer;
}

void* registered(std::size_t bytes) {
  void* const pointer = std::aligned_alloc(Buffer::largest_page, bytes);
  if (pointer == nullptr) throw std::bad_alloc();
  const hipError_t error = hipHostRegister(pointer, bytes, hipHostRegisterMapped);
  if (error != hipSuccess) std::free(pointer);
  check(error, "hipHostRegister");
  return pointer;
}

void* fine_grained(std::size_t bytes) {
  void* pointer = nullptr;
  if (platform::malloc_fine_grained(&pointer, bytes) == hipSuccess && pointer != nullptr) {
    return pointer;
  }
  static_cast<void>(hipGetLastError());
  throw Unavailable("the runtime offers no fine-grained device memory");
}

}  // namespace

Buffer Buffer::in_variable(void* address, std::size_t bytes) {
  Buffer buffer(Memory::device_variable);
  buffer.pointer_ = address;
  buffer.capacity_ = bytes;
  return buffer;
}

Buffer Buffer::for_copies() {
  Buffer buffer(Memory::host_noncoherent);
  buffer.needs_its_kind_ = false;
  return buffer;
}

void Buffer::allocate(std::size_t bytes) {
  switch (memory_) {
    case Memory::device: check(hipMalloc(&pointer_, bytes), "hipMalloc"); break;
    case Memory::fine_grained: pointer_ = fine_grained(bytes); break;
    case Memory::host_coherent: pointer_ = pinned(bytes, hipHostMallocCoherent); break;
    case Memory::host_noncoherent: pointer_ = pinned(bytes, hipHostMallocNonCoherent); break;
    case Memory::host_registered: pointer_ = registered(bytes); break;
    case Memory::device_variable: throw std::logic_error("the plan outgrew the variable");
    case Memory::managed:
    case Memory::managed_prefetched:
      check(hipMallocManaged(&pointer_, bytes, hipMemAttachGlobal), "hipMallocManaged");
      break;
  }
  capacity_ = bytes;
}

// Where the runtime has no pool of the kind that was asked for, it takes another and reports
// success. Whatever hipMalloc gives is what programs get, so that is tested as it is.
// A card without Infinity Fabric may give fine-grained memory only with HSA_FORCE_FINE_GRAIN_PCIE.
void Buffer::verify() {
  if (!needs_its_kind_ || memory_ == Memory::device) return;
  const std::optional<bool> is_coarse = platform::is_coarse_grained(pointer_, capacity_);
  static_cast<void>(hipGetLastError());
  if (!is_coarse || *is_coarse == is_coarse_grained(memory_)) return;
  const std::string what = concat("asked for memory=", word_for(memory_), ", the runtime gives ",
                                  *is_coarse ? "coarse" : "fine", "-grained memory");
  release();
  // HIP promises this kind, and has nothing to fall back on.
  if (memory_ == Memory::host_coherent) throw DeviceError(what);
  refusal_ = what + (memory_ == Memory::fine_grained ? "; try HSA_FORCE_FINE_GRAIN_PCIE=1" : "");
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
  if (refusal_.empty()) {
    release();
    allocate(std::max(std::bit_ceil(bytes), least_bytes_));
    verify();
  }
  if (!refusal_.empty()) throw Unavailable(refusal_);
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

}  // namespace cts

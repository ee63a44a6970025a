// HIP's calls that allocate memory, and ask about it.
#include <algorithm>

#include "runtime/runtime.hpp"

using namespace hipsim;

namespace {

hipError_t allocate(Runtime& state, void** pointer, const Region& wanted) {
  if (pointer == nullptr) return hipErrorInvalidValue;
  *pointer = nullptr;
  if (wanted.size == 0) return hipSuccess;
  const Region* const region = state.hardware.memory.allocate(wanted);
  if (region == nullptr) return hipErrorOutOfMemory;
  return answer(pointer, reinterpret_cast<void*>(region->base));
}

hipError_t allocate(void** pointer, const Region& wanted, bool flags_are_valid = true) {
  return hip_call([&](Runtime& state) {
    return flags_are_valid ? allocate(state, pointer, wanted) : hipErrorInvalidValue;
  });
}

// Null unless an allocation with one of these origins starts at the pointer.
const Region* find_allocation(Runtime& state, void* pointer,
                              std::initializer_list<Origin> origins) {
  const Region* const region = state.hardware.memory.find(address_of(pointer));
  if (region == nullptr || region->base != address_of(pointer)) return nullptr;
  return std::ranges::count(origins, region->origin) != 0 ? region : nullptr;
}

// Waits for all devices first, as HIP does.
hipError_t release(void* pointer, std::initializer_list<Origin> origins, hipError_t otherwise) {
  return hip_call([&](Runtime& state) {
    state.queue.finish_all();
    const Region* const region = find_allocation(state, pointer, origins);
    if (region == nullptr) return otherwise;
    state.hardware.memory.release(*region);
    return hipSuccess;
  });
}

}  // namespace

hipError_t hipMalloc(void** ptr, size_t size) {
  return hipExtMallocWithFlags(ptr, size, hipDeviceMallocDefault);
}

hipError_t hipExtMallocWithFlags(void** ptr, size_t sizeBytes, unsigned flags) {
  const bool fine_grained = flags == hipDeviceMallocFinegrained;
  // HIP has more kinds, such as uncached memory, and adds to them.
  if (!fine_grained && flags != hipDeviceMallocDefault) {
    stop_at_unknown("flags ", hex(flags), " in hipExtMallocWithFlags");
  }
  return allocate(ptr, {.origin = Origin::device_malloc,
                        .device = this_thread().device,
                        .fine_grained = fine_grained && runtime().settings().has_fine_grained_pool,
                        .size = sizeBytes});
}

hipError_t hipHostMalloc(void** ptr, size_t size, unsigned flags) {
  const bool coherent = (flags & hipHostMallocNonCoherent) == 0;
  return allocate(ptr, {.origin = Origin::host_malloc, .fine_grained = coherent, .size = size},
                  coherent || (flags & hipHostMallocCoherent) == 0);
}

hipError_t hipMallocManaged(void** dev_ptr, size_t size, unsigned flags) {
  return allocate(dev_ptr, {.origin = Origin::managed, .fine_grained = true, .size = size},
                  size != 0 && (flags == hipMemAttachGlobal || flags == hipMemAttachHost));
}

hipError_t hipHostRegister(void* hostPtr, size_t sizeBytes, unsigned flags) {
  return hip_call([&](Runtime& state) {
    Memory& memory = state.hardware.memory;
    const u64 base = address_of(hostPtr);
    if (base == 0 || sizeBytes == 0 || memory.in_arena(base)) return hipErrorInvalidValue;
    const Region* const region =
        memory.adopt({.origin = Origin::host_register,
                      .fine_grained = (flags & hipExtHostRegisterCoarseGrained) == 0,
                      .base = base,
                      .size = sizeBytes});
    return region != nullptr ? hipSuccess : hipErrorHostMemoryAlreadyRegistered;
  });
}

hipError_t hipHostGetDevicePointer(void** devPtr, void* hstPtr, unsigned flags) {
  return hip_call([&](Runtime& state) {
    const Region* const region = state.hardware.memory.find(address_of(hstPtr));
    if (flags != 0 || region == nullptr || !region->host_visible()) return hipErrorInvalidValue;
    return answer(devPtr, hstPtr);
  });
}

hipError_t hipMemRangeGetAttribute(void* data, size_t data_size, hipMemRangeAttribute attribute,
                                   const void* dev_ptr, size_t count) {
  return hip_call([&](Runtime& state) {
    if (attribute != hipMemRangeAttributeCoherencyMode) {
      stop_at_unknown("attribute ", attribute, " in hipMemRangeGetAttribute");
    }
    const Region* const region = state.hardware.memory.find(address_of(dev_ptr));
    if (data_size != sizeof(u32) || count == 0 || region == nullptr ||
        !region->holds(address_of(dev_ptr), count)) {
      return hipErrorInvalidValue;
    }
    return answer(static_cast<u32*>(data), region->fine_grained
                                               ? hipMemRangeCoherencyModeFineGrain
                                               : hipMemRangeCoherencyModeCoarseGrain);
  });
}

hipError_t hipFree(void* ptr) {
  return release(ptr, {Origin::device_malloc, Origin::managed},
                 ptr == nullptr ? hipSuccess : hipErrorInvalidValue);
}

// The memory is there at once, which is no later than the stream needs it.
hipError_t hipMallocAsync(void** dev_ptr, size_t size, hipStream_t stream) {
  return stream_call(stream, [&](Runtime& state, const Stream& found) {
    return allocate(state, dev_ptr,
                    {.origin = Origin::device_malloc, .device = found.device, .size = size});
  });
}

hipError_t hipFreeAsync(void* dev_ptr, hipStream_t stream) {
  return stream_call(stream, [&](Runtime& state, const Stream& found) {
    const Region* const region =
        find_allocation(state, dev_ptr, {Origin::device_malloc, Origin::managed});
    const bool valid = region != nullptr && state.queue.submit_free(found, *region);
    return valid ? hipSuccess : hipErrorInvalidValue;
  });
}

hipError_t hipHostFree(void* ptr) {
  return release(ptr, {Origin::host_malloc}, ptr == nullptr ? hipSuccess : hipErrorInvalidValue);
}

hipError_t hipHostUnregister(void* hostPtr) {
  return release(hostPtr, {Origin::host_register}, hipErrorHostMemoryNotRegistered);
}

// All devices and the host draw on one pool.
hipError_t hipMemGetInfo(size_t* free, size_t* total) {
  return hip_call([&](Runtime& state) {
    const hipError_t error = answer(free, Memory::capacity - state.hardware.memory.used());
    return error != hipSuccess ? error : answer(total, Memory::capacity);
  });
}

// A prefetch is a hint. Leaving the memory on the host is the case in which the fewest atomics
// work.
hipError_t hipMemPrefetchAsync(const void* dev_ptr, size_t count, int device, hipStream_t stream) {
  return stream_call(stream, [&](Runtime& state, const Stream&) {
    if (device != hipCpuDeviceId && !state.has_device(device)) return hipErrorInvalidDevice;
    const Region* const region = state.hardware.memory.find(address_of(dev_ptr));
    const bool valid = region != nullptr && region->origin == Origin::managed && count != 0 &&
                       region->holds(address_of(dev_ptr), count);
    return valid ? hipSuccess : hipErrorInvalidValue;
  });
}

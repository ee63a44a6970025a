// HIP's calls that allocate, copy and fill memory.
#include <algorithm>
#include <cstring>

#include "runtime/runtime.hpp"

using namespace hipsim;

namespace {

u64 address_of(const void* pointer) { return reinterpret_cast<u64>(pointer); }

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

struct Span {
  // Null if the span leaves its allocation, or the allocation is gone.
  std::byte* bytes;
  bool on_host;
  bool on_device;
};

Span find_span(Runtime& state, const void* pointer, std::size_t size) {
  Memory& memory = state.hardware.memory;
  const u64 address = address_of(pointer);
  if (const Region* const region = memory.find(address)) {
    return {region->holds(address, size) ? region->at(address) : nullptr, region->host_visible(),
            true};
  }
  return {memory.in_arena(address) ? nullptr : reinterpret_cast<std::byte*>(address), true, false};
}

bool fits_direction(hipMemcpyKind kind, const Span& to, const Span& from) {
  switch (kind) {
    case hipMemcpyHostToHost: return from.on_host && to.on_host;
    case hipMemcpyHostToDevice: return from.on_host && to.on_device;
    case hipMemcpyDeviceToHost: return from.on_device && to.on_host;
    case hipMemcpyDeviceToDevice: return from.on_device && to.on_device;
    default: return kind == hipMemcpyDefault;
  }
}

// A stream can get to a copy or a fill after its memory has gone.
void check_not_freed(Runtime& state, const void* pointer) {
  if (find_span(state, pointer, 1).bytes != nullptr) return;
  refuse("a copy or a fill reaches ", pointer, " after hipFreeAsync has freed it");
}

// A plain copy has one row.
struct Rows {
  std::size_t width;
  std::size_t count = 1;
  std::size_t destination_pitch = width;
  std::size_t source_pitch = width;

  // From the first byte to the last.
  std::size_t extent(std::size_t pitch) const { return (count - 1) * pitch + width; }
};

hipError_t copy(Runtime& state, void* destination, const void* source, const Rows& rows,
                hipMemcpyKind kind, hipStream_t handle, bool waits) {
  const Stream* const stream = state.find_stream(handle);
  if (stream == nullptr) return hipErrorInvalidHandle;
  if (rows.width == 0 || rows.count == 0) return hipSuccess;
  const auto [narrower, wider] = std::minmax(rows.destination_pitch, rows.source_pitch);
  if (rows.width > narrower) return hipErrorInvalidPitchValue;
  if (rows.count - 1 > (~std::size_t{0} - rows.width) / wider) return hipErrorInvalidValue;
  const Span to = find_span(state, destination, rows.extent(rows.destination_pitch));
  const Span from = find_span(state, source, rows.extent(rows.source_pitch));
  if (to.bytes == nullptr || from.bytes == nullptr) return hipErrorInvalidValue;
  if (!fits_direction(kind, to, from)) return hipErrorInvalidMemcpyDirection;
  state.queue.submit(*stream, [=, &state] {
    check_not_freed(state, destination);
    check_not_freed(state, source);
    for (std::size_t row = 0; row < rows.count; ++row) {
      std::memmove(to.bytes + row * rows.destination_pitch, from.bytes + row * rows.source_pitch,
                   rows.width);
    }
  });
  // A copy of memory that is not pinned is synchronous, whichever call asked for it.
  if (waits || !to.on_device || !from.on_device) state.queue.finish(*stream);
  return hipSuccess;
}

hipError_t copy(void* destination, const void* source, const Rows& rows, hipMemcpyKind kind,
                hipStream_t handle, bool waits) {
  return hip_call(
      [&](Runtime& state) { return copy(state, destination, source, rows, kind, handle, waits); });
}

template <class T>
hipError_t fill(void* destination, T value, std::size_t count, hipStream_t handle,
                bool waits_on_host) {
  return stream_call(handle, [&](Runtime& state, const Stream& stream) {
    if (count == 0) return hipSuccess;
    if (count > ~std::size_t{0} / sizeof value) return hipErrorInvalidValue;
    const std::size_t size = count * sizeof value;
    const Span to = find_span(state, destination, size);
    if (to.bytes == nullptr || !to.on_device) return hipErrorInvalidValue;
    state.queue.submit(stream, [=, &state] {
      check_not_freed(state, destination);
      // Each copy doubles the part that is filled.
      std::memcpy(to.bytes, &value, sizeof value);
      for (std::size_t filled = sizeof value; filled < size; filled *= 2) {
        std::memcpy(to.bytes + filled, to.bytes, std::min(filled, size - filled));
      }
    });
    if (waits_on_host && to.on_host) state.queue.finish(stream);
    return hipSuccess;
  });
}

// Finds part of a __device__ variable on the current device.
hipError_t find_variable(Runtime& state, const void* symbol, u64 offset, u64 size, void** pointer) {
  const Symbol* const variable = state.registry.find_variable(symbol);
  if (variable == nullptr) return hipErrorInvalidSymbol;
  const Elf64_Sym entry = variable->module->object(state.settings().target).symbol(variable->name);
  if (offset > entry.st_size || size > entry.st_size - offset) return hipErrorInvalidValue;
  const u64 base = variable->module->program(state.hardware, this_thread().device).base();
  return answer(pointer, reinterpret_cast<void*>(base + entry.st_value + offset));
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

hipError_t hipMemcpy(void* dst, const void* src, size_t sizeBytes, hipMemcpyKind kind) {
  return copy(dst, src, {sizeBytes}, kind, nullptr, true);
}

hipError_t hipMemcpyWithStream(void* dst, const void* src, size_t sizeBytes, hipMemcpyKind kind,
                               hipStream_t stream) {
  return copy(dst, src, {sizeBytes}, kind, stream, true);
}

hipError_t hipMemcpyAsync(void* dst, const void* src, size_t sizeBytes, hipMemcpyKind kind,
                          hipStream_t stream) {
  return copy(dst, src, {sizeBytes}, kind, stream, false);
}

hipError_t hipMemcpy2D(void* dst, size_t dpitch, const void* src, size_t spitch, size_t width,
                       size_t height, hipMemcpyKind kind) {
  return copy(dst, src, {width, height, dpitch, spitch}, kind, nullptr, true);
}

hipError_t hipMemcpy2DAsync(void* dst, size_t dpitch, const void* src, size_t spitch, size_t width,
                            size_t height, hipMemcpyKind kind, hipStream_t stream) {
  return copy(dst, src, {width, height, dpitch, spitch}, kind, stream, false);
}

hipError_t hipMemset(void* dst, int value, size_t sizeBytes) {
  return fill(dst, static_cast<u8>(value), sizeBytes, nullptr, true);
}

hipError_t hipMemsetAsync(void* dst, int value, size_t sizeBytes, hipStream_t stream) {
  return fill(dst, static_cast<u8>(value), sizeBytes, stream, false);
}

hipError_t hipMemsetD8(hipDeviceptr_t dest, unsigned char value, size_t count) {
  return fill(dest, value, count, nullptr, true);
}

hipError_t hipMemsetD8Async(hipDeviceptr_t dest, unsigned char value, size_t count,
                            hipStream_t stream) {
  return fill(dest, value, count, stream, false);
}

hipError_t hipMemsetD16(hipDeviceptr_t dest, unsigned short value, size_t count) {
  return fill(dest, value, count, nullptr, true);
}

hipError_t hipMemsetD16Async(hipDeviceptr_t dest, unsigned short value, size_t count,
                             hipStream_t stream) {
  return fill(dest, value, count, stream, false);
}

hipError_t hipMemsetD32(hipDeviceptr_t dest, int value, size_t count) {
  return fill(dest, value, count, nullptr, true);
}

hipError_t hipMemsetD32Async(hipDeviceptr_t dst, int value, size_t count, hipStream_t stream) {
  return fill(dst, value, count, stream, false);
}

hipError_t hipGetSymbolAddress(void** devPtr, const void* symbol) {
  return hip_call([&](Runtime& state) { return find_variable(state, symbol, 0, 0, devPtr); });
}

hipError_t hipMemcpyToSymbol(const void* symbol, const void* src, size_t sizeBytes, size_t offset,
                             hipMemcpyKind kind) {
  return hip_call([&](Runtime& state) {
    void* variable = nullptr;
    const hipError_t error = find_variable(state, symbol, offset, sizeBytes, &variable);
    return error != hipSuccess ? error
                               : copy(state, variable, src, {sizeBytes}, kind, nullptr, true);
  });
}

hipError_t hipMemcpyFromSymbol(void* dst, const void* symbol, size_t sizeBytes, size_t offset,
                               hipMemcpyKind kind) {
  return hip_call([&](Runtime& state) {
    void* variable = nullptr;
    const hipError_t error = find_variable(state, symbol, offset, sizeBytes, &variable);
    return error != hipSuccess ? error
                               : copy(state, dst, variable, {sizeBytes}, kind, nullptr, true);
  });
}

// HIP's calls that copy and fill memory, including that of __device__ variables.
#include <algorithm>
#include <cstring>

#include "runtime/runtime.hpp"

using namespace hipsim;

namespace {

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

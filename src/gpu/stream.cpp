#include "cts/gpu/stream.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "cts/gpu/buffer.hpp"
#include "cts/gpu/runtime.hpp"
#include "cts/runner/run_case.hpp"

namespace cts {
namespace {

// Pinning memory holds up every thread, so this never grows, and a larger copy goes in pieces.
constexpr std::size_t staging_bytes = std::size_t{4} << 20;
thread_local Buffer staging(Memory::host_noncoherent);
thread_local std::size_t staged_bytes = 0;  // which copies in flight are using

unsigned char* stage(std::size_t bytes) {
  constexpr std::size_t alignment = 256;
  bytes = (bytes + alignment - 1) / alignment * alignment;
  staging.reserve(staging_bytes);
  if (staged_bytes + bytes > staging_bytes) synchronize();
  return staging.host_pointer() + std::exchange(staged_bytes, staged_bytes + bytes);
}

template <class Byte>
std::size_t size_of(std::initializer_list<std::span<Byte>> pieces) {
  std::size_t bytes = 0;
  for (const std::span<Byte> piece : pieces) bytes += piece.size();
  return bytes;
}

// Visits what there is of each piece in a window on all of them, with its offset in the window.
template <class Byte, class Visit>
void for_each_part(std::initializer_list<std::span<Byte>> pieces, std::size_t start,
                   std::size_t bytes, Visit visit) {
  std::size_t offset = 0;
  for (const std::span<Byte> piece : pieces) {
    const std::size_t first = std::max(offset, start);
    const std::size_t end = std::min(offset + piece.size(), start + bytes);
    if (first < end) visit(piece.subspan(first - offset, end - first), first - start);
    offset += piece.size();
  }
}

}  // namespace

hipStream_t own_stream() {
  thread_local hipStream_t stream = nullptr;
  if (stream == nullptr && is_running_ahead()) {
    check(hipSetDevice(device().index), "hipSetDevice");
    check(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking), "hipStreamCreateWithFlags");
  }
  return stream;
}

void synchronize() {
  if (!is_running_ahead()) return check(hipDeviceSynchronize(), "hipDeviceSynchronize");
  check(hipStreamSynchronize(own_stream()), "hipStreamSynchronize");
  staged_bytes = 0;
}

void copy_to_device(void* to, std::initializer_list<std::span<const std::byte>> pieces) {
  auto* const base = static_cast<std::byte*>(to);
  const std::size_t total = size_of(pieces);
  if (!is_running_ahead()) {
    return for_each_part(pieces, 0, total, [&](auto part, std::size_t offset) {
      check(hipMemcpy(base + offset, part.data(), part.size(), hipMemcpyHostToDevice), "hipMemcpy");
    });
  }
  for (std::size_t done = 0; done < total; done += staging_bytes) {
    const std::size_t bytes = std::min(total - done, staging_bytes);
    unsigned char* const pinned = stage(bytes);
    for_each_part(pieces, done, bytes, [&](auto part, std::size_t offset) {
      std::memcpy(pinned + offset, part.data(), part.size());
    });
    check(hipMemcpyAsync(base + done, pinned, bytes, hipMemcpyHostToDevice, own_stream()),
          "hipMemcpyAsync");
  }
}

void fill_on_device(void* to, unsigned char byte, std::size_t bytes) {
  if (!is_running_ahead()) return check(hipMemset(to, byte, bytes), "hipMemset");
  check(hipMemsetAsync(to, byte, bytes, own_stream()), "hipMemsetAsync");
}

void copy_to_host(std::initializer_list<std::span<std::byte>> pieces, const void* from) {
  const auto* const base = static_cast<const std::byte*>(from);
  const std::size_t total = size_of(pieces);
  if (!is_running_ahead()) {
    return for_each_part(pieces, 0, total, [&](auto part, std::size_t offset) {
      check(hipMemcpy(part.data(), base + offset, part.size(), hipMemcpyDeviceToHost), "hipMemcpy");
    });
  }
  for (std::size_t done = 0; done < total; done += staging_bytes) {
    const std::size_t bytes = std::min(total - done, staging_bytes);
    unsigned char* const pinned = stage(bytes);
    check(hipMemcpyAsync(pinned, base + done, bytes, hipMemcpyDeviceToHost, own_stream()),
          "hipMemcpyAsync");
    synchronize();
    for_each_part(pieces, done, bytes, [&](auto part, std::size_t offset) {
      std::memcpy(part.data(), pinned + offset, part.size());
    });
  }
}

}  // namespace cts

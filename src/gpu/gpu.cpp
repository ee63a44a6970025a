#include "cts/gpu/gpu.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "cts/gpu/kernel_registry.hpp"

namespace cts {
namespace {

// Pinning memory holds up every thread, so this never grows, and a larger copy goes in pieces.
constexpr std::size_t staging_bytes = std::size_t{4} << 20;

template <class Byte>
std::size_t size_of(const std::vector<std::span<Byte>>& pieces) {
  std::size_t bytes = 0;
  for (const std::span<Byte> piece : pieces) bytes += piece.size();
  return bytes;
}

// Visits what there is of each piece in a window on all of them, with its offset in the window.
template <class Byte, class Visit>
void for_each_part(const std::vector<std::span<Byte>>& pieces, std::size_t start, std::size_t bytes,
                   Visit visit) {
  std::size_t offset = 0;
  for (const std::span<Byte> piece : pieces) {
    const std::size_t first = std::max(offset, start);
    const std::size_t end = std::min(offset + piece.size(), start + bytes);
    if (first < end) visit(piece.subspan(first - offset, end - first), first - start);
    offset += piece.size();
  }
}

}  // namespace

Gpu::Gpu(Context& context, SharedGpu& shared) : context_(context), shared_(shared) {
  check(hipSetDevice(device().index), "hipSetDevice");
}

hipStream_t Gpu::own_stream() {
  if (!is_shared()) return nullptr;
  if (stream_ == nullptr) {
    check(hipStreamCreateWithFlags(&stream_, hipStreamNonBlocking), "hipStreamCreateWithFlags");
  }
  return stream_;
}

void Gpu::launch(const Kernel& kernel, platform::LaunchConfig grid, void** arguments,
                 hipStream_t stream) {
  if (stream == nullptr) stream = own_stream();
  if (kernel.module != nullptr) {
    kernel.module->launch(kernel.symbol, grid, arguments, stream);
  } else {
    check(platform::launch(kernel.built_in, grid, arguments, stream), "the launch");
  }
  if (!launched_) launched_ = std::chrono::steady_clock::now();
}

// By the host's clock, so the time in the GPU's queue counts too.
void Gpu::note_end_of_launches() {
  if (!launched_) return;
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - *launched_;
  context_.longest_launch = std::max(context_.longest_launch, took.count());
  launched_.reset();
}

// The many pieces of a plan in slices would each cost a call.
bool Gpu::copies_plainly(std::size_t pieces) const { return !is_shared() && pieces <= 4; }

void Gpu::synchronize() {
  if (is_shared()) {
    check(hipStreamSynchronize(own_stream()), "hipStreamSynchronize");
  } else {
    check(hipDeviceSynchronize(), "hipDeviceSynchronize");
  }
  note_end_of_launches();
  staged_bytes_ = 0;
}

Buffer& Gpu::buffer(std::string_view name, Memory memory, bool for_peer) {
  const std::tuple key(name, memory, for_peer);
  if (const auto kept = buffers_.find(key); kept != buffers_.end()) return kept->second;
  if (for_peer) give_access_to_peer(device());
  // Freeing waits for every thread's kernels, so those that share start with room to spare.
  const bool is_roomy = is_shared() && memory == Memory::device;
  Buffer buffer(memory, is_roomy ? std::size_t{1} << 20 : Buffer::largest_page);
  if (memory == Memory::device_variable) {
    buffer = Buffer::in_variable(shared_.kernels.variable(context_), device_variable_bytes);
  }
  return buffers_.emplace(key, buffer).first->second;
}

void Gpu::write(Buffer& buffer, std::span<const std::byte> bytes) {
  buffer.reserve(bytes.size());
  if (buffer.host_pointer() == nullptr) return copy_to_device(buffer.device_pointer(), {bytes});
  std::memcpy(buffer.host_pointer(), bytes.data(), bytes.size());
  if (buffer.memory() == Memory::managed_prefetched) {
    check(platform::prefetch(buffer.host_pointer(), buffer.capacity(), device().index),
          "hipMemPrefetchAsync");
  }
}

void Gpu::read(const Buffer& buffer, std::span<std::byte> bytes) {
  if (buffer.host_pointer() == nullptr) return copy_to_host({bytes}, buffer.device_pointer());
  std::memcpy(bytes.data(), buffer.host_pointer(), bytes.size());
}

void Gpu::fill(const Buffer& buffer, unsigned char byte, std::size_t bytes) {
  if (buffer.host_pointer() == nullptr) return fill_on_device(buffer.device_pointer(), byte, bytes);
  std::memset(buffer.host_pointer(), byte, bytes);
}

unsigned char* Gpu::stage(std::size_t bytes) {
  constexpr std::size_t alignment = 256;
  bytes = (bytes + alignment - 1) / alignment * alignment;
  staging_.reserve(staging_bytes);
  if (staged_bytes_ + bytes > staging_bytes) synchronize();
  return staging_.host_pointer() + std::exchange(staged_bytes_, staged_bytes_ + bytes);
}

void Gpu::copy_to_device(void* to, const std::vector<std::span<const std::byte>>& pieces) {
  auto* const base = static_cast<std::byte*>(to);
  const std::size_t total = size_of(pieces);
  if (copies_plainly(pieces.size())) {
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

void Gpu::fill_on_device(void* to, unsigned char byte, std::size_t bytes) {
  if (!is_shared()) return check(hipMemset(to, byte, bytes), "hipMemset");
  check(hipMemsetAsync(to, byte, bytes, own_stream()), "hipMemsetAsync");
}

void Gpu::copy_to_host(const std::vector<std::span<std::byte>>& pieces, const void* from) {
  const auto* const base = static_cast<const std::byte*>(from);
  const std::size_t total = size_of(pieces);
  if (copies_plainly(pieces.size())) {
    return for_each_part(pieces, 0, total, [&](auto part, std::size_t offset) {
      check(hipMemcpy(part.data(), base + offset, part.size(), hipMemcpyDeviceToHost), "hipMemcpy");
      note_end_of_launches();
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

// One thread's use of the device under test. All of it throws DeviceError.
#pragma once

#include <chrono>
#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "cts/gpu/buffer.hpp"
#include "cts/gpu/machine.hpp"
#include "cts/gpu/runtime.hpp"

namespace cts {

// While other threads share the GPU, it has a stream of its own and copies through pinned memory.
// Otherwise it has the null stream, and copies a few pieces plainly, which also works on a peer.
class Gpu {
 public:
  // Selects the device before anything is created on it. Throws NoDevice.
  Gpu(Context& context, SharedGpu& shared);

  const Device& device() const { return context_.device(); }
  const Release& release() const { return context_.release; }
  SharedGpu& shared() const { return shared_; }
  bool is_shared() const { return context_.shares_gpu; }

  Kernel kernel(const KernelId& id) const {
    return context_.repairs.empty() ? shared_.kernels.find(context_, id)
                                    : shared_.kernels.repaired(context_, id, context_.repairs);
  }
  // On the current device, and by default in this thread's stream.
  void launch(const Kernel& kernel, platform::LaunchConfig grid, void** arguments,
              hipStream_t stream = nullptr);
  // Waits for that stream, or for the current device if it is the null one.
  void synchronize();

  // It is kept for the next case. One that a peer uses is allocated after it has been given access.
  Buffer& buffer(std::string_view name, Memory memory = Memory::device, bool for_peer = false);

  // Reserves what it needs.
  template <class Element>
  void upload(Buffer& buffer, const std::vector<Element>& elements) {
    write(buffer, std::as_bytes(std::span(elements)));
  }
  template <class Element>
  std::vector<Element> download(const Buffer& buffer, std::size_t count) {
    std::vector<Element> elements(count);
    read(buffer, std::as_writable_bytes(std::span(elements)));
    return elements;
  }
  void write(Buffer& buffer, std::span<const std::byte> bytes);
  void read(const Buffer& buffer, std::span<std::byte> bytes);
  void fill(const Buffer& buffer, unsigned char byte, std::size_t bytes);

  // The first two are ordered before this thread's later launches, and the last after its earlier
  // ones. The pieces lie side by side on the device. Threads queue for each call to the runtime, so
  // they copy all their pieces with one.
  void copy_to_device(void* to, const std::vector<std::span<const std::byte>>& pieces);
  void fill_on_device(void* to, unsigned char byte, std::size_t bytes);
  void copy_to_host(const std::vector<std::span<std::byte>>& pieces, const void* from);

 private:
  hipStream_t own_stream();
  bool copies_plainly(std::size_t pieces) const;
  void note_end_of_launches();
  unsigned char* stage(std::size_t bytes);

  Context& context_;
  SharedGpu& shared_;
  hipStream_t stream_ = nullptr;
  std::optional<std::chrono::steady_clock::time_point> launched_;  // the first that is not awaited
  Buffer staging_ = Buffer::for_copies();
  std::size_t staged_bytes_ = 0;  // which copies in flight are using
  std::map<std::tuple<std::string_view, Memory, bool>, Buffer> buffers_;
};

}  // namespace cts

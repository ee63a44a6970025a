// Memory of each kind that a HIP program can point at.
#pragma once

#include <cstddef>
#include <string>

#include "cts/catalog/memory_kinds.hpp"

namespace cts {

// Allocating costs more than a small case, so a buffer is kept for the next one and only grows.
// The last allocation is left to the process's end, where freeing it would only cost time.
class Buffer {
 public:
  static constexpr std::size_t largest_page = 65536;

  explicit Buffer(Memory memory = Memory::device, std::size_t least_bytes = largest_page)
      : memory_(memory), least_bytes_(least_bytes) {}
  static Buffer in_variable(void* address, std::size_t bytes);
  // Pinned memory that no atomic touches, so its granularity is not checked.
  static Buffer for_copies();

  // On the current device. What the buffer held may be lost. Throws Unavailable if the runtime
  // falls back to another granularity, or DeviceError where HIP allows no fallback.
  void reserve(std::size_t bytes);

  Memory memory() const { return memory_; }
  std::size_t capacity() const { return capacity_; }
  // For the current device.
  unsigned char* device_pointer() const;
  // Null if the host must not touch this kind of memory.
  unsigned char* host_pointer() const;

 private:
  void allocate(std::size_t bytes);
  void verify();
  void release();

  Memory memory_;
  std::size_t least_bytes_;
  void* pointer_ = nullptr;
  std::size_t capacity_ = 0;
  bool needs_its_kind_ = true;
  std::string refusal_;  // kept, since freeing memory holds up every thread
};

}  // namespace cts

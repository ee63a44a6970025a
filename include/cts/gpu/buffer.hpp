// Memory of each kind that a HIP program can point at.
#pragma once

#include <cstddef>

#include "cts/catalog/axes.hpp"

namespace cts {

constexpr bool is_pinned(Memory memory) {
  return memory == Memory::host_coherent || memory == Memory::host_noncoherent ||
         memory == Memory::host_registered;
}

// Allocating costs more than a small case, so a buffer is kept for the next one and only grows.
// The last allocation is left to the process's end, where freeing it would only cost time.
class Buffer {
 public:
  static constexpr std::size_t largest_page = 65536;

  explicit Buffer(Memory memory = Memory::device, std::size_t least_bytes = largest_page)
      : memory_(memory), least_bytes_(least_bytes) {}
  static Buffer in_variable(void* address, std::size_t bytes);

  // On the current device. What the buffer held may be lost.
  void reserve(std::size_t bytes);

  Memory memory() const { return memory_; }
  std::size_t capacity() const { return capacity_; }
  // For the current device.
  unsigned char* device_pointer() const;
  // Null if the host must not touch this kind of memory.
  unsigned char* host_pointer() const;

 private:
  void allocate(std::size_t bytes);
  void release();

  Memory memory_;
  std::size_t least_bytes_;
  void* pointer_ = nullptr;
  std::size_t capacity_ = 0;
};

}  // namespace cts

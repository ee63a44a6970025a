// Memory of each kind that a HIP program can point at.
#pragma once

#include <cstddef>

#include "cts/plan.hpp"

namespace cts {

// Allocating costs more than a small case, so a buffer is kept for the next one and only grows.
// The last allocation is left to the process's end: the runtime may be gone before a destructor.
class Buffer {
 public:
  explicit Buffer(Memory memory = Memory::device) : memory_(memory) {}

  // On the current device. What the buffer held may be lost.
  void reserve(std::size_t bytes);

  void upload(const Image& image);
  Image download(std::size_t bytes) const;

  // For the current device.
  unsigned char* device_pointer() const;
  // Null if the host must not touch this kind of memory.
  unsigned char* host_pointer() const;

 private:
  void allocate(std::size_t bytes);
  void release();

  Memory memory_;
  void* pointer_ = nullptr;
  std::size_t capacity_ = 0;
};

}  // namespace cts

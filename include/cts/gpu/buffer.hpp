// Memory of each kind that a HIP program can point at.
#pragma once

#include <cstddef>
#include <vector>

#include "cts/catalog/axes.hpp"

namespace cts {

constexpr bool is_pinned(Memory memory) {
  return memory == Memory::host_coherent || memory == Memory::host_noncoherent ||
         memory == Memory::host_registered;
}

// Allocating costs more than a small case, so a buffer is kept for the next one and only grows.
// The last allocation is left to the process's end: the runtime may be gone before a destructor.
class Buffer {
 public:
  explicit Buffer(Memory memory = Memory::device) : memory_(memory) {}

  // On the current device. What the buffer held may be lost.
  void reserve(std::size_t bytes);

  // Reserves what it needs.
  template <class Element>
  void upload(const std::vector<Element>& elements) {
    write(elements.data(), elements.size() * sizeof(Element));
  }

  template <class Element>
  std::vector<Element> download(std::size_t count) const {
    std::vector<Element> elements(count);
    read(elements.data(), count * sizeof(Element));
    return elements;
  }

  void write(const void* from, std::size_t bytes);
  void read(void* to, std::size_t bytes) const;
  void fill(unsigned char byte, std::size_t bytes) const;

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

// Host threads may use the same memory as a kernel, so an aligned piece of up to 8 bytes moves as
// one.
#pragma once

#include <atomic>
#include <cstring>

#include "basics.hpp"

namespace hipsim {

template <class T>
T load(std::byte* bytes) {
  if (reinterpret_cast<u64>(bytes) % sizeof(T) == 0) [[likely]] {
    return std::atomic_ref(*reinterpret_cast<T*>(bytes)).load();
  }
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

template <class T>
void store(std::byte* bytes, T value) {
  if (reinterpret_cast<u64>(bytes) % sizeof(T) == 0) [[likely]] {
    std::atomic_ref(*reinterpret_cast<T*>(bytes)).store(value, std::memory_order_release);
  } else {
    std::memcpy(bytes, &value, sizeof value);
  }
}

inline u64 load_bytes(std::byte* bytes, unsigned size) {
  switch (size) {
    case 1: return load<u8>(bytes);
    case 2: return load<u16>(bytes);
    case 4: return load<u32>(bytes);
    default: return load<u64>(bytes);
  }
}

inline void store_bytes(std::byte* bytes, unsigned size, u64 value) {
  switch (size) {
    case 1: return store(bytes, static_cast<u8>(value));
    case 2: return store(bytes, static_cast<u16>(value));
    case 4: return store(bytes, static_cast<u32>(value));
    default: return store(bytes, value);
  }
}

}  // namespace hipsim

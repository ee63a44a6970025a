// What each kind of allocation is, to the host and to an atomic.
#pragma once

#include "cts/catalog/axes.hpp"

namespace cts {

constexpr bool is_pinned(Memory memory) {
  return memory == Memory::host_coherent || memory == Memory::host_noncoherent ||
         memory == Memory::host_registered;
}

constexpr bool is_coarse_grained(Memory memory) {
  return memory == Memory::device || memory == Memory::device_variable ||
         memory == Memory::host_noncoherent;
}

}  // namespace cts

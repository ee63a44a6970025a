// How a memory instruction's operands become addresses, and addresses become the host's bytes.
#pragma once

#include <array>

#include "isa/operand.hpp"

namespace hipsim {

// A buffer is scratch, or a plain range of global memory.
enum class Segment { global, flat, lds, scratch, buffer };

// Flat addresses, with LDS and scratch in their apertures.
using Addresses = std::array<u64, max_lanes>;

inline bool in_scratch(u64 address) { return (address & ~low_bits(32)) == private_aperture; }

struct Addressing {
  Segment segment;
  Operand vector{};
  Operand scalar{};
  Operand descriptor{};
  // The bytes for each lane, which a buffer has to hold.
  unsigned size = 0;

  // Whether it reaches scratch and nothing else, so that no other wave can tell when it happens.
  bool is_private(const Wave& wave) const {
    return segment == Segment::scratch ||
           (segment == Segment::buffer &&
            wave.sgprs[descriptor.index + 3] == scratch_descriptor_flags);
  }

  // `offset` is the instruction's own constant.
  void compute(const Wave& wave, i64 offset, Addresses& addresses) const;
};

// Finds the bytes for each lane of one instruction, and refuses an access that leaves its
// allocation. It remembers the last allocation, since the next lane nearly always wants it too.
class Locator {
 public:
  Locator(Wave& wave, Segment segment, unsigned size, bool writes)
      : wave_(wave), segment_(segment), size_(size), writes_(writes) {}

  std::byte* locate(unsigned lane, u64 address) {
    if (!is_at_hand(address)) [[unlikely]] {
      window_ = find_window(wave_, segment_, size_, writes_, lane, address);
    }
    return window_.bytes + (address - window_.base) + lane * window_.lane_stride;
  }

  // Whether an access lies in the same allocation as the last.
  bool is_at_hand(u64 address) const { return address - window_.base < window_.starts; }
  // The last access's allocation, which is null for LDS and scratch.
  const Region* region() const { return window_.region; }

 private:
  struct Window {
    u64 base = 0;
    // How many addresses an access of this size can start at.
    u64 starts = 0;
    std::byte* bytes = nullptr;
    u64 lane_stride = 0;
    const Region* region = nullptr;
  };

  // Static, so that a locator can live in the host's registers.
  static Window find_window(Wave& wave, Segment segment, unsigned size, bool writes, unsigned lane,
                            u64 address);

  Wave& wave_;
  Segment segment_;
  unsigned size_;
  bool writes_;
  Window window_{};
};

}  // namespace hipsim

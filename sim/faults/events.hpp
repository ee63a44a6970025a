// What a fault's hooks are shown, and may change.
#pragma once

#include <algorithm>

#include "isa/atomic.hpp"
#include "isa/transfer.hpp"

namespace hipsim {

// One lane's access to memory.
struct Access {
  Wave& wave;
  unsigned lane;
  u64 address;
  std::byte* bytes;
  unsigned size;
  // Null for LDS and scratch.
  const Region* region;

  Hardware& hardware() const { return *wave.hardware; }
  bool one_in(u64 count) const { return hardware().random.one_in(count); }
  void count_change() const { ++hardware().fault_changes; }

  bool is_wide() const { return size == 8; }
  bool in_lds() const { return (address & ~low_bits(32)) == shared_aperture; }
  bool on_host() const { return region != nullptr && region->host_visible(); }
  bool is_remote() const { return region != nullptr && region->device != wave.device; }

  // The `size` bytes at this distance, or null if they are outside the allocation.
  std::byte* beside(i64 distance) const {
    const u64 other = address + static_cast<u64>(distance);
    const Region lds{Origin::device_malloc, 0, false, true, shared_aperture,
                     wave.block->lds.size()};
    return (region != nullptr ? *region : lds).holds(other, size) ? bytes + distance : nullptr;
  }
};

// An atomic, just before it takes effect. A fault may change the last two members.
struct AtomicEvent : Access {
  const AtomicStep& step;
  AtomicInput input;
  u64 old;
  u64 stored;
  u64 returned;

  template <class... Functions>
  bool is(Functions... functions) const {
    return ((step.operation->function == functions) || ...);
  }
  bool returns() const { return step.result.kind == Operand::vgpr; }
  bool is_generic() const { return step.addressing.segment == Segment::flat; }
  u64 cut(u64 value) const { return value & low_bits(8 * size); }
  i64 as_signed(u64 value) const { return sign_extend(value, 8 * size); }
  // What a sound machine stores, given this cell and operand.
  u64 apply(u64 cell, u64 data) const {
    return cut(step.operation->apply(cell, {data, input.second, input.flush}));
  }
};

// An atomic instruction, before its first lane. A fault may change the last two members.
struct AtomicIssue {
  // Leaves the addresses for its caller to fill in.
  AtomicIssue(Wave& issuer, const AtomicStep& instruction)
      : wave(issuer), step(instruction), lanes(issuer.exec()) {}

  Wave& wave;
  const AtomicStep& step;
  u64 lanes;
  Addresses addresses;
};

// Up to 8 bytes of a load or a store. A fault may change the last two members.
struct TransferEvent : Access {
  const TransferStep& step;
  // What is about to be written to memory, or to the register.
  u64 value;
  bool cancelled = false;

  void spoil(u64 wrong) {
    if (wrong != value) count_change();
    value = wrong;
  }
};

}  // namespace hipsim

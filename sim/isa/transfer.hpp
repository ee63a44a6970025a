// Loads and stores.
#pragma once

#include "isa/address.hpp"

namespace hipsim {

struct TransferStep {
  // The LDS instructions with two addresses have two parts.
  struct Part {
    i64 offset = 0;
    // The first register. Its field is the half that a "d16" form uses.
    Operand data{};
  };

  Addressing addressing;
  bool stores = false;
  unsigned size = 0;
  bool sign_extends = false;
  std::array<Part, 2> parts{};
  unsigned part_count = 1;
  // A load whose data goes to LDS and not to a register.
  bool to_lds = false;

  // Where lane 0's data goes then. Each other lane's follows that of the lane before.
  std::byte* lds_target(Wave& wave) const;

  // What a register holds after a load of one or two bytes into its field.
  u32 widen(u64 value, Field field, u32 before) const {
    if (sign_extends) value = sign_extend(value, 8 * size);
    const u64 mask = low_bits(field.width) << field.first;
    return static_cast<u32>((value << field.first & mask) | (before & ~mask));
  }

  void operator()(Wave& wave) const;
};

struct ScalarLoadStep {
  Operand result;
  Operand base;
  Operand offset;
  i64 constant_offset;
  unsigned size;
  bool sign_extends;

  struct Source {
    u64 address;
    std::byte* bytes;
    const Region* region;
  };

  Source locate(Wave& wave) const;
  void deliver(Wave& wave, std::byte* bytes) const;
  void operator()(Wave& wave) const { deliver(wave, locate(wave).bytes); }
};

}  // namespace hipsim

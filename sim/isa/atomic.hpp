// Atomic read-modify-write instructions, on every kind of memory.
#pragma once

#include <string>

#include "isa/address.hpp"

namespace hipsim {

struct AtomicInput {
  u64 data;
  // What compare-and-swap compares with, or what mskor sets.
  u64 second;
  Flush flush;
};

struct AtomicOperation {
  enum Kind { pcie_integer, other_integer, float_add, float_extreme };

  Kind kind;
  // Of one element: a packed operation has two in its 32 bits.
  unsigned element_bits;
  u64 (*apply)(u64 old, const AtomicInput& input);

  unsigned words() const { return element_bits == 64 ? 2 : 1; }
  bool is_float() const { return kind == float_add || kind == float_extreme; }
};

// Takes a mnemonic without its segment and "rtn", such as "add_u32" or "smin_x2". Null if unknown.
const AtomicOperation* find_atomic(const std::string& name);

struct AtomicStep {
  const AtomicOperation* operation;
  const Settings* settings;
  Addressing addressing;
  i64 offset = 0;
  Operand result{};
  Operand data{};
  Operand second{};
  bool system_scope = false;

  void operator()(Wave& wave) const;
};

// One lane's atomic, just before it takes effect. A fault may change the last three members.
struct AtomicEvent {
  Wave& wave;
  const AtomicStep& step;
  unsigned lane;
  u64 old;
  u64 stored;
  u64 returned;
  // The byte after the cell, or null if the allocation ends there.
  std::byte* neighbour;
};

}  // namespace hipsim

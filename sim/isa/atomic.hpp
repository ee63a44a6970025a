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

enum class AtomicFunction {
  // PCIe has the first three.
  swap,
  compare_swap,
  add,
  subtract,
  reverse_subtract,
  bit_and,
  bit_or,
  bit_xor,
  mask_or,
  unsigned_min,
  unsigned_max,
  signed_min,
  signed_max,
  increment,
  decrement,
  // The floats come last.
  float_add,
  float_min,
  float_max,
};

struct AtomicOperation {
  AtomicFunction function;
  // Of one element: a packed operation has two in its 32 bits.
  unsigned element_bits;
  u64 (*apply)(u64 old, const AtomicInput& input);

  unsigned words() const { return element_bits == 64 ? 2 : 1; }
  bool is_in_pcie() const { return function <= AtomicFunction::add; }
  bool is_float() const { return function >= AtomicFunction::float_add; }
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

}  // namespace hipsim

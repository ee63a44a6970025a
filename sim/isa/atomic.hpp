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

struct AtomicStep;

// What depends on where the cell is. `region` is null for LDS and scratch.
struct AtomicRules {
  AtomicRules() = default;
  // Has the scheduler warn if the atomic does nothing there.
  AtomicRules(const AtomicStep& step, Wave& wave, const Region* where);

  const Region* region = nullptr;
  Flush flush{};
  bool ignored = false;
  bool interruptible = false;
  bool excludes_host = false;
};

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
  // One lane's part, on a machine with no fault. Returns the old value.
  u64 update(Wave& wave, const AtomicRules& rules, std::byte* cell, u64 operand,
             u64 second_operand) const;
};

inline void expect_aligned(unsigned lane, u64 address, unsigned size) {
  if ((address & (size - 1)) == 0) return;
  refuse("lane ", lane, " has a misaligned atomic at ", hex(address));
}

// No order is promised among an atomic's lanes, so each instruction starts at another one.
template <class Visit>
void for_each_lane_from_any(const Wave& wave, u64 lanes, const Visit& visit) {
  const u64 later = low_bits(wave.hardware->random.below(wave.size));
  for (const u64 part : {lanes & ~later, lanes & later}) for_each_lane(part, visit);
}

}  // namespace hipsim

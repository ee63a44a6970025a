// The results that float arithmetic on special values may have, and the source of each.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "cts/catalog/functions.hpp"

namespace cts::values {

// What an implementation may do beyond IEEE 754's default. A set of these is their bits.
enum Liberty : unsigned {
  regroups = 1,
  flushes_denormals = 2,
  picks_either_zero = 4,
  keeps_nan = 8,
};

std::string describe_liberties(unsigned liberties);

struct AllowedValue {
  Bits value;
  unsigned liberties = 0;
  bool any_nan =
      false;  // a computed NaN's sign and payload are unspecified (IEEE 754, 6.2 and 6.3)
};

struct FloatRules {
  Operation operation;
  Format format;
  bool may_flush_denormals;
};

// What a cell may hold after these operands, in this order. With none, only its initial bits.
std::vector<AllowedValue> allowed_values(const FloatRules& rules, Bits initial,
                                         std::span<const Bits> operands);

}  // namespace cts::values

// Values of any format, handled as bits.
#pragma once

#include <string>

#include "cts/catalog/types.hpp"

namespace cts {

double to_double(Format format, Bits bits);

// Rounds to nearest, ties to even. A double has more than twice the precision of any narrower
// format, so a sum that is rounded twice this way equals one that is rounded once.
Bits from_double(Format format, double value);

constexpr Bits magnitude(Format format, Bits bits) { return bits & ~format.top_bit(); }

constexpr bool is_nan(Format format, Bits bits) {
  return magnitude(format, bits) > format.infinity();
}

constexpr bool is_denormal(Format format, Bits bits) {
  return magnitude(format, bits) != 0 && magnitude(format, bits) < format.smallest_normal();
}

// Moves a float whose exponent is all zeros or all ones to the nearest ordinary exponent.
constexpr Bits ordinary(Format format, Bits bits) {
  if (!format.is_float()) return bits;
  if (magnitude(format, bits) < format.smallest_normal()) return bits + format.smallest_normal();
  return magnitude(format, bits) >= format.infinity() ? bits - format.smallest_normal() : bits;
}

// Ranks compare as unsigned integers in the way that the values compare in their own format.
constexpr Bits rank_of(Format format, Bits bits) {
  if (format.kind == Format::Kind::unsigned_integer) return bits;
  const bool reversed = format.is_float() && (bits & format.top_bit()) != 0;
  return bits ^ (reversed ? format.mask() : format.top_bit());
}

constexpr Bits value_of_rank(Format format, Bits rank) {
  if (format.kind == Format::Kind::unsigned_integer) return rank;
  const bool reversed = format.is_float() && (rank & format.top_bit()) == 0;
  return rank ^ (reversed ? format.mask() : format.top_bit());
}

// One half of a packed pair, or the whole of any other value.
constexpr Bits element_of(Format format, Bits bits, unsigned element) {
  return bits >> (element * format.width) & format.mask();
}

// The value and its bits: "-1.5 (0xbfc00000)".
std::string describe(Format format, Bits bits);

}  // namespace cts

#include "cts/catalog/operations.hpp"

#include "cts/catalog/numbers.hpp"

namespace cts {
namespace {

Bits sum(Format format, Bits left, Bits right) {
  if (!format.is_float()) return (left + right) & format.mask();
  return from_double(format, to_double(format, left) + to_double(format, right));
}

Bits negated(Format format, Bits value) {
  return format.is_float() ? value ^ format.top_bit() : -value;
}

Bits product(Format format, Bits left, Bits right) {
  if (!format.is_float()) return left * right & format.mask();
  return from_double(format, to_double(format, left) * to_double(format, right));
}

bool is_negative(Format format, Bits value) {
  return format.kind == Format::Kind::signed_integer && (value & format.top_bit()) != 0;
}

// An integer divisor has to be positive.
Bits quotient(Format format, Bits left, Bits right) {
  if (format.is_float())
    return from_double(format, to_double(format, left) / to_double(format, right));
  return is_negative(format, left) ? -((-left & format.mask()) / right) & format.mask()
                                   : left / right;
}

Bits shifted_right(Format format, Bits value, Bits count) {
  return value >> count | (is_negative(format, value) ? format.mask() ^ format.mask() >> count : 0);
}

Bits extreme(Format format, Bits left, Bits right, bool is_least, bool keeps_nan) {
  if (is_nan(format, left)) return keeps_nan ? left : right;
  if (is_nan(format, right)) return keeps_nan ? right : left;
  return (rank_of(format, right) < rank_of(format, left)) == is_least ? right : left;
}

}  // namespace

Bits OperationInfo::reference(Format format, Bits old, Bits operand, Bits expected) const {
  // NOLINTBEGIN(bugprone-branch-clone): a store and an exchange leave the same value
  switch (operation) {
#define CTS_OPERATION(enumerator, value_left, ...) \
  case Operation::enumerator: return value_left;
#include "cts/catalog/operations.inc"
#undef CTS_OPERATION
  }
  // NOLINTEND(bugprone-branch-clone)
  return old;
}

}  // namespace cts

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

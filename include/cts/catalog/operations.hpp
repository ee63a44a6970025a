// What atomics do to a cell. The rows are in operations.inc, and their order means nothing.
#pragma once

#include <cstdint>
#include <string_view>

#include "cts/catalog/types.hpp"

namespace cts {

enum class Operation : std::uint8_t {
#define CTS_OPERATION(enumerator, ...) enumerator,
#include "cts/catalog/operations.inc"
#undef CTS_OPERATION
};

struct OperationInfo {
  enum Kind { access, swap, arithmetic, bitwise, min_max, wrapping, scaling, ieee_min_max };

  // What may stand for it in LLVM IR, besides a compare-exchange loop; spaces separate choices.
  // One that is empty is the same as the first.
  struct IrNames {
    std::string_view for_signed;
    std::string_view for_unsigned = {};
    std::string_view for_floats = {};
  };

  // The first changes a litmus location's 0x55555555. The second tells that from the change, even
  // by the value that it leaves.
  struct LitmusOperands {
    unsigned write = 0;
    unsigned read = 0;
  };

  Operation operation;
  std::string_view code;  // in records
  std::string_view name;  // in messages
  Kind kind;
  bool commutes = false;
  bool has_identity = false;   // an operand that optimizers know to change nothing
  bool always_a_loop = false;  // no GPU has an instruction for it
  IrNames ir = {};
  LitmusOperands litmus = {};

  // Whether the value that it leaves is worked out from the old one, and not just moved.
  constexpr bool computes() const { return kind != access && kind != swap; }

  // The value that it leaves in a cell that held `old`.
  Bits reference(Format format, Bits old, Bits operand, Bits expected) const;
};

namespace operations {  // where the rows find the names of their kinds

using enum OperationInfo::Kind;

inline constexpr OperationInfo table[] = {
#define CTS_OPERATION(enumerator, value_left, ...) \
  {.operation = Operation::enumerator, __VA_ARGS__},
#include "cts/catalog/operations.inc"
#undef CTS_OPERATION
};

}  // namespace operations

constexpr const OperationInfo& info(Operation operation) {
  return operations::table[static_cast<std::size_t>(operation)];
}

}  // namespace cts

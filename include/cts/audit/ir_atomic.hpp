// Reads the order and scope from one instruction of LLVM IR, as text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "cts/catalog/axes.hpp"

namespace cts::audit {

// An instruction, or an intrinsic or a line of inline PTX that stands for one.
struct IrAtomic {
  std::string
      operation;  // "load", "store", "cmpxchg", "fence", "barrier", "transfer", or as in atomicrmw
  unsigned width = 0;  // zero where the text does not say
  Order order = Order::relaxed;
  Order failure_order = Order::relaxed;
  std::optional<Scope> scope;  // none if it has a name or number that the reader does not know
  bool scope_is_number = false;
  bool one_address_space = false;  // it orders only accesses to its own
  bool in_shared = false;
  bool is_volatile = false;
  bool weak = false;
  std::string text;
};

// `text` is an instruction of `module`, without the name of its result.
std::optional<IrAtomic> read_ir_atomic(std::string_view text, std::string_view module);

// An intrinsic's, or PTX's, name for the operation of an atomicrmw or a cmpxchg. Empty for others.
std::string_view operation_named(std::string_view word);

// In bits, of the type that `text` starts with.
unsigned width_of(std::string_view text);

}  // namespace cts::audit

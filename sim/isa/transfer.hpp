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

  void operator()(Wave& wave) const;
};

struct ScalarLoadStep {
  Operand result;
  Operand base;
  Operand offset;
  i64 constant_offset;
  unsigned size;
  bool sign_extends;

  void operator()(Wave& wave) const;
};

}  // namespace hipsim

// Numbers values as they first come, from 0. It is faster than a standard map, and the oracle looks
// up several values for each operation.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "cts/catalog/types.hpp"

namespace cts::values {

class Numbering {
 public:
  // Starts over, for at most so many values. It keeps its memory.
  void reset(std::size_t most) {
    table_.assign(std::bit_ceil(2 * most + 2), 0);
    shift_ = std::countl_zero(std::uint64_t{table_.size()}) + 1;
    values_.clear();
  }

  std::uint32_t of(Bits value) {
    // Folding the halves first spreads floats, whose low bits are often all zero.
    std::size_t place = (value ^ value >> 32) * 0x9e3779b97f4a7c15 >> shift_;
    for (; table_[place] != 0; place = (place + 1) & (table_.size() - 1)) {
      if (values_[table_[place] - 1] == value) return table_[place] - 1;
    }
    values_.push_back(value);
    table_[place] = static_cast<std::uint32_t>(values_.size());
    return table_[place] - 1;
  }

  [[nodiscard]] Bits value(std::size_t number) const { return values_[number]; }

 private:
  std::vector<Bits> values_;
  std::vector<std::uint32_t> table_;  // open addressing; a number plus one
  int shift_ = 0;
};

}  // namespace cts::values

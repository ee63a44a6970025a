// Operands that keep changing a minimum or a maximum. Random ones would settle it within a few.
#pragma once

#include <vector>

#include "cts/catalog/types.hpp"
#include "cts/random.hpp"

namespace cts {

enum class Direction { falling, rising };

struct Trend {
  Bits initial;                // which the first operand beats
  std::vector<Bits> operands;  // with losers among them
  Bits beyond;                 // beats them all
};

// Consecutive variants try different parts of the format's range.
Trend draw_trend(Format format, Direction direction, std::size_t count, unsigned variant,
                 Random& random);

}  // namespace cts

#include "cts/catalog/trend.hpp"

#include <algorithm>

#include "cts/catalog/numbers.hpp"

namespace cts {

// Ranks drift down a window; for a rising trend they are then reversed.
Trend draw_trend(Format format, Direction direction, std::size_t count, unsigned variant,
                 Random& random) {
  const Bits reversal = direction == Direction::rising ? format.mask() : 0;
  // The whole range crosses the sign. A window within one sign shows a comparison that drops the
  // low half, or that takes negative floats for integers.
  const bool whole_range = variant % 2 == 0;
  const Bits eighth = format.mask() / 8;
  const Bits window = whole_range ? 6 * eighth : std::min(Bits{4} << format.width / 2, eighth);
  Bits bottom = eighth;
  if (!whole_range) {
    const bool upper = (variant % 4 == 3) != (reversal != 0);
    bottom += random.below(eighth) + (upper ? format.top_bit() : 0);
  }
  const auto value_at = [&](Bits rank) {
    return ordinary(format, value_of_rank(format, rank ^ reversal));
  };
  const Bits stride = window / (count + 1);
  std::vector<Bits> operands(count);
  for (std::size_t index = 0; index < count; ++index) {
    // Ending on a loser tells the operation from an exchange.
    const bool loses = index > 0 && (index + 1 == count || random.one_in(4));
    const Bits remaining = count - 1 - index;
    const Bits height = stride > 0 ? stride * remaining : window * remaining / count;
    const Bits spread = loses ? window - height : stride;
    operands[index] = value_at(bottom + height + random.below(spread + 1));
  }
  const Bits initial = value_at(bottom + window + random.below(std::min(window, eighth / 2)));
  return {initial, std::move(operands), value_at(bottom / 2)};
}

}  // namespace cts

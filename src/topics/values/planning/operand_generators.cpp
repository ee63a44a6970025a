#include "operand_generators.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "cts/catalog/numbers.hpp"
#include "cts/catalog/trend.hpp"

namespace cts::values {
namespace {

Bits nonzero_value(const Draw& draw) {
  return ordinary(draw.format, 1 + draw.random.below(draw.format.mask()));
}

Bits one_bit(const Draw& draw) { return Bits{1} << draw.random.below(draw.format.width); }

void give_all(std::span<Step> steps, Bits operand) {
  for (Step& step : steps) step.operand = operand;
}

// No operand is within one bit of the initial value, so the first hit is also the last.
Bits at_most_one_hit(const Draw& draw) {
  const auto far_from = [&](Bits other) {
    Bits value = other;
    while (std::popcount(value ^ other) < 2) value = nonzero_value(draw);
    return value;
  };
  const Bits initial = far_from(draw.constant.value_or(0));
  const bool has_hits = draw.variant % 2 == 0;
  for (Step& step : draw.active) {
    const bool hits = has_hits && (&step == &draw.active.back() || draw.random.one_in(4));
    step.expected = hits ? initial : initial ^ one_bit(draw);
    step.operand = far_from(initial);
  }
  for (Step& step : draw.inactive) {
    step.expected = initial;
    step.operand = far_from(initial);
  }
  return initial;
}

Bits trend(const Draw& draw, Direction direction) {
  const Trend drawn =
      draw_trend(draw.format, direction, draw.active.size(), draw.variant, draw.random);
  for (std::size_t index = 0; index < draw.active.size(); ++index) {
    draw.active[index].operand = drawn.operands[index];
  }
  give_all(draw.inactive, drawn.beyond);
  return drawn.initial;
}

Bits limits(const Draw& draw, bool increments) {
  const Format format = draw.format;
  Random& random = draw.random;
  Bits limit = format.top_bit() | (random.next() & format.mask() >> 2);
  const Bits distance = random.below(draw.operations / 2 + 1);
  const Bits carry = Bits{1} << format.width / 2;
  Bits initial = 0;
  if (draw.variant % 3 == 0) {  // starts above a small limit, and wraps many times
    initial = limit;
    limit = 16 + random.below(16);
  } else if (draw.variant % 3 == 1) {  // wraps once, at a limit that is negative if signed
    initial = increments ? limit - distance : distance;
  } else {
    initial = increments ? carry - 1 - distance : carry + distance;
  }
  give_all(draw.inactive, limit);
  for (Step& step : draw.active) {
    step.operand = draw.old_values_seen && random.one_in(8) ? limit - random.below(4) : limit;
  }
  return initial & format.mask();
}

Bits any_values(const Draw& draw) {
  for (Step& step : draw.active) step.operand = nonzero_value(draw);
  for (Step& step : draw.inactive) step.operand = nonzero_value(draw);
  return nonzero_value(draw);
}

// A minimum or maximum also ends on one of its operands, unless the cell starts at an extreme.
Bits replacements(const Draw& draw) {
  const Bits initial = any_values(draw);
  if (draw.old_values_seen) return initial;
  return ordinary(draw.format,
                  value_of_rank(draw.format, draw.variant % 2 == 0 ? 0 : draw.format.mask()));
}

Bits loads_and_stores(const Draw& draw) {
  const Bits initial = any_values(draw);
  // If a narrow cell were given every possible value, no value loaded could be wrong.
  constexpr std::size_t few = 8;
  for (std::size_t index = few; draw.format.width < 32 && index < draw.active.size(); ++index) {
    draw.active[index].operand = draw.active[draw.random.below(few)].operand;
  }
  return initial;
}

Bits hits_and_misses(const Draw& draw) {
  if (!draw.old_values_seen) return at_most_one_hit(draw);
  // Few values make many hits. These differ so little that a short comparison confuses them.
  const Bits initial = nonzero_value(draw);
  const std::array values{initial, initial ^ draw.format.top_bit(), initial ^ 1,
                          draw.constant.value_or(nonzero_value(draw))};
  const auto choose = [&](Step& step) {
    const std::size_t from = &step == draw.active.data() ? 0 : draw.random.below(values.size());
    step.expected = values[from];
    step.operand = values[(from + 1 + draw.random.below(values.size() - 1)) % values.size()];
  };
  std::ranges::for_each(draw.active, choose);
  std::ranges::for_each(draw.inactive, choose);
  return initial;
}

// A compiler may regroup a wave's float additions, so every partial sum has to be exact: all
// values are multiples of one unit, and their magnitudes add up to less than the precision.
Bits exact_sums(const Draw& draw) {
  if (!draw.format.is_float()) return any_values(draw);
  Random& random = draw.random;
  const double unit = std::ldexp(1, -static_cast<int>(random.below(4)));
  const auto multiple = [&](Bits units) {
    const double sign = random.one_in(3) ? -1 : 1;
    return from_double(draw.format, sign * unit * static_cast<double>(units));
  };
  const Bits budget = draw.format.smallest_normal();
  const Bits share = budget / std::max<Bits>(draw.operations, 1);
  Bits credit = 0;  // where the precision is too small to go round, the other steps add zero
  for (Step& step : draw.active) {
    credit += budget;
    if (share == 0 && credit < draw.operations) continue;
    credit -= draw.operations;
    step.operand = multiple(share == 0 ? 1 : 1 + random.below(share));
  }
  for (Step& step : draw.inactive) step.operand = multiple(1 + random.below(budget));
  return multiple(1 + random.below(budget));
}

// Each bit that changes has one owner, so the final value shows a lost update. The operands also
// repeat bits of the initial value, which xor and addition would disturb.
Bits bits_to_set(const Draw& draw) {
  Random& random = draw.random;
  const Format format = draw.format;
  const Bits spared = one_bit(draw);
  const Bits beside_spared = spared == 1 ? 2 : spared / 2;
  const Bits initial = (beside_spared | (random.next() & random.next())) & format.mask() & ~spared;
  for (Step& step : draw.active) step.operand = initial & random.next();
  for (Bits bit = format.top_bit(); bit != 0 && !draw.active.empty(); bit /= 2) {
    if (((initial | spared) & bit) == 0)
      draw.active[random.below(draw.active.size())].operand |= bit;
  }
  give_all(draw.inactive, format.mask());
  return initial;
}

Bits bits_to_clear(const Draw& draw) {
  const Bits initial = bits_to_set(draw);
  for (Step& step : draw.active) step.operand ^= draw.format.mask();
  give_all(draw.inactive, 0);
  return initial ^ draw.format.mask();
}

Bits nand_masks(const Draw& draw) {
  const Bits initial = any_values(draw);
  if (!draw.old_values_seen) give_all(draw.active, nonzero_value(draw));
  return initial;
}

}  // namespace

Bits generate_operands(Operation operation, const Draw& draw) {
  switch (operation) {
    case Operation::load:
    case Operation::store: return loads_and_stores(draw);
    case Operation::exchange: return replacements(draw);
    case Operation::compare_exchange: return hits_and_misses(draw);
    case Operation::add:
    case Operation::sub: return exact_sums(draw);
    case Operation::bit_and: return bits_to_clear(draw);
    case Operation::bit_or: return bits_to_set(draw);
    case Operation::bit_nand: return nand_masks(draw);
    case Operation::min: return trend(draw, Direction::falling);
    case Operation::max: return trend(draw, Direction::rising);
    case Operation::inc: return limits(draw, true);
    case Operation::dec: return limits(draw, false);
    default: return any_values(draw);
  }
}

}  // namespace cts::values

// Puts every special value in memory, against every special value as an operand.
#include <algorithm>

#include "cts/catalog/numbers.hpp"
#include "planning.hpp"

namespace cts::values {
namespace {

std::vector<Bits> special_values(Format format, Operation operation) {
  const Bits top = format.top_bit();
  if (!format.is_float()) {
    const Bits carry = Bits{1} << format.width / 2;
    return {0, 1, 2, carry - 1, carry, top - 1, top, top + 1, format.mask() - 1, format.mask()};
  }
  const Bits one = from_double(format, 1);
  const Bits normal = format.smallest_normal();
  const Bits half_last_place = one - (format.fraction_width + 1) * normal;
  std::vector<Bits> values{
      0, top, format.infinity(), top | format.infinity(), format.infinity() | normal / 2,
      // Denormals, and the normal values next to them.
      1, top | (normal - 1), normal, top | (normal + 1),
      // Sums that overflow.
      format.infinity() - 1, top | (format.infinity() - 1),
      // Sums that cancel, tie to an even or an odd neighbour, or just miss the tie.
      one, top | one, one + 1, half_last_place, half_last_place + 1};
  // Only the operations that do not compute have to preserve a signalling NaN.
  if (!info(operation).computes()) values.push_back(top | format.infinity() | 1);
  return values;
}

// The active lanes of a wave with a uniform address. The first is seldom lane 0, where a compiler
// that confuses the two would get away with it.
std::vector<unsigned> few_lanes(unsigned wave_size, Random& random) {
  std::vector<unsigned> lanes(1 + random.below(3));
  for (unsigned& lane : lanes) lane = static_cast<unsigned>(random.below(wave_size));
  std::ranges::sort(lanes);
  lanes.erase(std::unique(lanes.begin(), lanes.end()), lanes.end());
  return lanes;
}

class EdgePlanner {
 public:
  EdgePlanner(const KernelSpec& kernel, const Device& device, Random& random)
      : plan_{.kernel = kernel, .layout = {.wave_size = device.wave_size}},
        random_(random),
        operation_(info(kernel.api).operation),
        values_(special_values(info(kernel.type).format, operation_)),
        uniform_(kernel.shape != Shape::per_lane) {}

  Plan build() {
    Layout& layout = plan_.layout;
    const auto pairs = static_cast<unsigned>(values_.size() * values_.size());
    // A block is one wave. It gives each pair a lane or, if the address is uniform, a round.
    const unsigned pairs_a_block = 16;
    layout.block_size = layout.wave_size;
    layout.blocks = (pairs + pairs_a_block - 1) / pairs_a_block;
    layout.rounds = uniform_ ? pairs_a_block : 1;
    plan_.steps.resize(layout.slots_each());
    plan_.image = random_bytes(mirror_bytes(plan_) + (pairs + 1) * cell_stride, random_);
    for (unsigned pair = 0; pair < pairs; ++pair) {
      const unsigned block = pair / pairs_a_block;
      const unsigned seat = pair % pairs_a_block;
      const Space space = plan_.kernel.space;
      const bool in_shared = space == Space::generic ? random_.one_in(2) : space == Space::shared;
      const unsigned start = in_shared ? block * layout.shared_bytes() + seat * cell_stride
                                       : mirror_bytes(plan_) + pair * cell_stride;
      add_cell({.offset = start + cell_stride / 2, .in_shared = in_shared}, pair,
               layout.slot_at({0, uniform_ ? seat : 0, block * layout.block_size}),
               uniform_ ? few_lanes(layout.wave_size, random_) : std::vector{2 * seat + 1});
    }
    return std::move(plan_);
  }

 private:
  static constexpr unsigned cell_stride = 16;

  // The halves of a packed pair get different special values.
  Bits value(std::size_t index) const {
    const TypeInfo& type = info(plan_.kernel.type);
    const Bits high = type.elements == 2 ? values_[values_.size() - 1 - index] : 0;
    return values_[index] | high << 16;
  }

  void add_cell(Cell cell, unsigned pair, Slot wave, const std::vector<unsigned>& lanes) {
    cell.initial = value(pair / values_.size());
    cell.first_member = static_cast<std::uint32_t>(plan_.members.size());
    cell.member_count = static_cast<std::uint32_t>(lanes.size());
    plan_.cells.push_back(cell);
    // The oracle can order nand's new values only if they all come from one operand.
    const bool one_operand =
        plan_.kernel.shape == Shape::uniform_operand || operation_ == Operation::bit_nand;
    for (const unsigned lane : lanes) {
      const bool paired = one_operand || lane == lanes.front();
      const std::size_t index = paired ? pair % values_.size() : random_.below(values_.size());
      Step& step = plan_.steps[wave + lane];
      step.flags = Step::active | (operation_ == Operation::store ? Step::stores : 0);
      step.operand = step.expected = value(index);
      if (operation_ == Operation::compare_exchange) {
        step.operand = value((index + 1) % values_.size());
      }
      aim_at(step, cell, plan_.layout);
      plan_.members.push_back(wave + lane);
    }
  }

  Plan plan_;
  Random& random_;
  Operation operation_;
  std::vector<Bits> values_;
  bool uniform_;
};

}  // namespace

Plan plan_edge_values(const KernelSpec& kernel, const Device& device, Random& random) {
  return EdgePlanner(kernel, device, random).build();
}

}  // namespace cts::values

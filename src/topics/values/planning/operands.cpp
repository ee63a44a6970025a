#include "operands.hpp"

#include <algorithm>

#include "cts/abi/value_kernels.hpp"
#include "operand_generators.hpp"
#include "planning.hpp"

namespace cts::values {

Drawer::Drawer(Plan& plan, Random& random)
    : plan_(plan), random_(random), api_(info(plan.kernel.api)), type_(info(plan.kernel.type)) {
  if (plan.kernel.shape == Shape::constant_operand) {
    constant_ = constant_operand(api_.operation, type_.format);
  }
}

void Drawer::fill(Cell& cell, std::span<const Slot> members, std::span<const Slot> idle) {
  assign_draws(members);
  Step* const steps = plan_.steps.data();
  Step aimed;
  aim_at(aimed, cell, plan_.layout);
  for (unsigned element = 0; element < type_.elements; ++element) {
    const unsigned shift = element * type_.format.width;
    const auto take = [=, constant = constant_](Slot slot, const Step& drawn, unsigned flags) {
      steps[slot].flags |= aimed.flags | flags;
      steps[slot].offset = aimed.offset;
      steps[slot].operand |= constant.value_or(drawn.operand) << shift;
      steps[slot].expected = drawn.expected;
    };
    cell.initial |= draw(members.size(), idle.size()) << shift;
    for (std::size_t i = 0; i < members.size(); ++i) {
      take(members[i], active_[draw_of_.empty() ? i : draw_of_[i]], Step::active);
    }
    for (std::size_t i = 0; i < idle.size(); ++i) take(idle[i], inactive_[i], 0);
  }
  if (!members.empty()) ++variant_;
}

// Where the operand is uniform, the lanes of a wave share one draw in each round.
void Drawer::assign_draws(std::span<const Slot> members) {
  draws_ = members.size();
  if (plan_.kernel.shape != Shape::uniform_operand) return;
  const Layout& layout = plan_.layout;
  draw_of_.clear();
  draws_ = 0;
  Slot wave_start = 0;
  Slot wave_end = 0;
  for (const Slot slot : members) {
    if (slot < wave_start || slot >= wave_end) {
      const unsigned in_block = slot % layout.block_size;
      wave_start = slot - in_block % layout.wave_size;
      wave_end = std::min(wave_start + layout.wave_size, slot - in_block + layout.block_size);
      ++draws_;
    }
    draw_of_.push_back(static_cast<std::uint32_t>(draws_ - 1));
  }
}

// A constant operand may leave the first initial value alone, so this tries the next variants.
Bits Drawer::draw(std::size_t operations, std::size_t idle) {
  const OperationInfo& operation = info(api_.operation);
  const bool old_values_seen = !plan_.kernel.discards && api_.returns != Returns::new_value;
  for (unsigned attempt = 0;; ++attempt) {
    active_.assign(draws_, {});
    inactive_.assign(idle, {});
    const Bits initial =
        generate_operands(api_.operation, {type_.format, random_, active_, inactive_, operations,
                                           variant_ + attempt, old_values_seen, constant_});
    if (!constant_ || api_.is_load_or_store() ||
        operation.reference(type_.format, initial, *constant_, initial) != initial) {
      return initial;
    }
    if (attempt < 3) continue;
    // Few values of a byte lie below its constant.
    const bool is_byte_maximum = api_.operation == Operation::max && type_.bytes() == 1;
    return is_byte_maximum ? *constant_ - 1 : initial;
  }
}

}  // namespace cts::values

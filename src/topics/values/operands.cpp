// Applies an operation's generator to each cell of a plan, within what the kernel's shape allows.
#include "cts/abi/value_kernels.hpp"
#include "operand_generators.hpp"
#include "planning.hpp"
#include "semantics.hpp"

namespace cts::values {
namespace {

bool in_one_wave_and_round(const Layout& layout, Slot first, Slot second) {
  const auto wave_start = [&](Slot slot) {
    return slot - slot % layout.block_size % layout.wave_size;
  };
  return wave_start(first) == wave_start(second);
}

class Drawer {
 public:
  Drawer(Plan& plan, Random& random)
      : plan_(plan), random_(random), api_(info(plan.kernel.api)), type_(info(plan.kernel.type)) {
    if (plan.kernel.shape == Shape::constant_operand) {
      constant_ = constant_operand(api_.operation, type_.format);
    }
  }

  void fill(Cell& cell, std::span<const Slot> idle, unsigned variant) {
    const std::span<const Slot> members = plan_.members_of(cell);
    assign_draws(members);
    for (unsigned element = 0; element < type_.elements; ++element) {
      const unsigned shift = element * type_.format.width;
      const auto take = [&](Slot slot, const Step& drawn) {
        plan_.steps[slot].operand |= constant_.value_or(drawn.operand) << shift;
        plan_.steps[slot].expected = drawn.expected;
      };
      cell.initial |= draw(members.size(), idle.size(), variant) << shift;
      for (std::size_t i = 0; i < members.size(); ++i) take(members[i], active_[draw_of_[i]]);
      for (std::size_t i = 0; i < idle.size(); ++i) take(idle[i], inactive_[i]);
    }
  }

 private:
  // Where the operand is uniform, the lanes of a wave share one draw.
  void assign_draws(std::span<const Slot> members) {
    draw_of_.clear();
    draws_ = 0;
    for (std::size_t i = 0; i < members.size(); ++i) {
      const bool shares = plan_.kernel.shape == Shape::uniform_operand && i > 0 &&
                          in_one_wave_and_round(plan_.layout, members[i - 1], members[i]);
      draw_of_.push_back(shares ? draws_ - 1 : draws_++);
    }
  }

  // A constant operand may leave the first initial value alone, so this tries the next variants.
  Bits draw(std::size_t operations, std::size_t idle, unsigned variant) {
    const OperationInfo& operation = info(api_.operation);
    const bool old_values_seen = !plan_.kernel.discards && api_.returns != Returns::new_value;
    for (unsigned attempt = 0;; ++attempt) {
      active_.assign(draws_, {});
      inactive_.assign(idle, {});
      const Bits initial =
          generate_operands(api_.operation, {type_.format, random_, active_, inactive_, operations,
                                             variant + attempt, old_values_seen, constant_});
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

  Plan& plan_;
  Random& random_;
  const ApiInfo& api_;
  const TypeInfo& type_;
  std::optional<Bits> constant_;
  std::size_t draws_ = 0;
  std::vector<std::size_t> draw_of_;
  std::vector<Step> active_;
  std::vector<Step> inactive_;
};

}  // namespace

void draw_operands(Plan& plan, const std::vector<std::vector<Slot>>& idle, Random& random) {
  Drawer drawer(plan, random);
  unsigned variant = 0;
  for (std::size_t index = 0; index < plan.cells.size(); ++index) {
    Cell& cell = plan.cells[index];
    drawer.fill(cell, idle[index], variant);
    if (cell.member_count > 0) ++variant;
  }
}

}  // namespace cts::values

// Applies an operation's generator to each cell of a plan, within what the kernel's shape allows.
#pragma once

#include <optional>

#include "cts/random.hpp"
#include "plan.hpp"

namespace cts::values {

class Drawer {
 public:
  Drawer(Plan& plan, Random& random);

  // Gives the cell its initial value, and its active and inactive steps their target and operands.
  void fill(Cell& cell, std::span<const Slot> members, std::span<const Slot> idle);

 private:
  void assign_draws(std::span<const Slot> members);
  Bits draw(std::size_t operations, std::size_t idle);

  Plan& plan_;
  Random& random_;
  const ApiInfo& api_;
  const TypeInfo& type_;
  std::optional<Bits> constant_;
  unsigned variant_ = 0;
  std::size_t draws_ = 0;
  std::vector<std::uint32_t> draw_of_;  // each member's, where they share draws
  std::vector<Step> active_;
  std::vector<Step> inactive_;
};

}  // namespace cts::values

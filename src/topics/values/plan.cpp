#include "plan.hpp"

#include <cstring>

#include "planning.hpp"

namespace cts::values {

Bits read_cell(const Image& image, const Cell& cell, Type type) {
  Bits value = 0;
  std::memcpy(&value, &image[cell.offset], info(type).bytes());
  return value;
}

void write_cell(Image& image, const Cell& cell, Type type, Bits value) {
  std::memcpy(&image[cell.offset], &value, info(type).bytes());
}

std::uint32_t mirror_bytes(const Plan& plan) {
  return plan.kernel.space == Space::global ? 0 : plan.layout.blocks * plan.layout.shared_bytes();
}

void aim_at(Step& step, const Cell& cell, const Layout& layout) {
  step.offset = cell.in_shared ? cell.offset % layout.shared_bytes() : cell.offset;
  if (cell.in_shared) step.flags |= Step::in_shared;
}

Plan make_plan(const Case& test_case, const Device& device, std::uint64_t seed) {
  Random random(seed);
  Plan plan = test_case.edge_values ? plan_edge_values(test_case.kernel, device, random)
                                    : plan_contention(test_case, device, random);
  for (const Cell& cell : plan.cells) write_cell(plan.image, cell, plan.kernel.type, cell.initial);
  return plan;
}

}  // namespace cts::values

#include "plan.hpp"

#include <cstring>

#include "planning.hpp"

namespace cts::values {
namespace {

// An atomic on a narrow cell works on its whole word. Random bytes beside it would seldom be the
// values that "leave it alone" gets wrong: -0, a signalling NaN of half and of bfloat16, a
// denormal, and those that pass a carry or a borrow on. Every third cell keeps its random
// neighbours.
void place_special_neighbours(Plan& plan) {
  constexpr std::uint16_t specials[] = {0x8000, 0x7c01, 0x7f81, 0x0001, 0xffff, 0x0000, 0x7fff};
  std::size_t turn = 0;
  for (const Cell& cell : plan.cells) {
    if (cell.member_count == 0 || ++turn % 3 == 0) continue;
    const std::uint32_t word = specials[(turn - 1) % std::size(specials)] * 0x10001U;
    std::memcpy(&plan.image[cell.offset & ~3U], &word, sizeof word);
  }
}

}  // namespace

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
  if (info(plan.kernel.type).bytes() < 4) place_special_neighbours(plan);
  for (const Cell& cell : plan.cells) write_cell(plan.image, cell, plan.kernel.type, cell.initial);
  if (test_case.grid == Grid::fills_device) plan.slices = slices_of(plan, test_case.memory);
  return plan;
}

}  // namespace cts::values

#include "plan.hpp"

#include <algorithm>
#include <bit>

#include "cts/catalog/numbers.hpp"
#include "cts/catalog/trend.hpp"

namespace cts::collective {
namespace {

constexpr std::size_t guard_bytes = 128;

// Says which arrays the workload uses, and how long their rows are.
void size_arrays(Plan& plan) {
  const auto [rounds, blocks, block_size, block_height] = plan.extents;
  const std::size_t bytes = info(plan.type).bytes();
  plan.inputs = {"thread", bytes, rounds, blocks, block_size};
  plan.leaders = {"leader", sizeof(Leader), rounds, blocks, 1};
  plan.outputs = plan.inputs;
  plan.shared_guards = {"shared guard", bytes, 0, blocks, 2};
  plan.signatures = {"thread", sizeof(std::uint32_t), 0, blocks, block_size};
  const Array counters{"ticket counter", bytes, rounds, 0, 1};
  switch (plan.workload) {
    case Workload::broadcast:
    case Workload::reduce_add:
    case Workload::reduce_min: plan.shared_cells = 1; break;
    case Workload::scan_add:
    case Workload::scan_min: plan.shared_cells = block_size; break;
    case Workload::rotating_add:
      plan.shared_cells = rotating_slots;
      plan.partials = {"slot", bytes, rounds, blocks, rotating_slots};
      break;
    case Workload::histogram:
      plan.shared_cells = histogram_bins;
      plan.outputs = {};
      plan.totals = {"bin", bytes, rounds, 0, histogram_bins};
      break;
    case Workload::compaction:
      plan.shared_cells = 2;
      plan.totals = {"place", bytes, rounds, 0, plan.extents.threads()};
      plan.tickets = counters;
      break;
    case Workload::last_block:
      plan.shared_cells = 2;
      plan.outputs = {};
      plan.partials = {"the block's sum", bytes, rounds, blocks, 1};
      plan.totals = {"the grid's sum", bytes, rounds, 0, 1};
      plan.tickets = counters;
      break;
  }
}

// Returns the size of the image.
std::size_t place_arrays(Plan& plan) {
  std::size_t offset = guard_bytes;
  for (Array* array : {&plan.leaders, &plan.outputs, &plan.partials, &plan.totals, &plan.tickets,
                       &plan.shared_guards, &plan.signatures}) {
    array->offset = offset;
    offset = (array->end() / guard_bytes + 2) * guard_bytes;
  }
  return offset;
}

// The first thread, the last, and then any.
void choose_leaders(Plan& plan, Random& random) {
  const Extents& extents = plan.extents;
  const unsigned width = extents.block_size / extents.block_height;
  for (std::size_t row = 0; row < plan.leaders.size(); ++row) {
    const Bits thread = row < 2 ? row * (extents.block_size - 1) : random.below(extents.block_size);
    const Leader leader{static_cast<std::uint16_t>(thread % width),
                        static_cast<std::uint16_t>(thread / width)};
    plan.leaders.set(plan.image, row, std::bit_cast<std::uint32_t>(leader));
  }
}

// A reduction's trend starts anywhere, so that any thread can hold the winner.
void draw_falling_inputs(Plan& plan, Random& random) {
  const std::size_t length = plan.inputs.row_length;
  for (unsigned row = 0; row < plan.inputs.size() / length; ++row) {
    const Trend trend = draw_trend(info(plan.type).format, Direction::falling, length, row, random);
    const std::size_t start = plan.workload == Workload::reduce_min ? random.below(length) : 0;
    for (std::size_t index = 0; index < length; ++index) {
      plan.inputs.set(plan.input_image, row * length + (start + index) % length,
                      trend.operands[index]);
    }
  }
}

// Whole quarters, so few that no sum in any order outgrows the precision within a filling.
void draw_exact_inputs(Plan& plan, Random& random) {
  const Format format = info(plan.type).format;
  const unsigned threads_a_slot = (plan.extents.block_size + rotating_slots - 1) / rotating_slots;
  Bits most = 2 * format.smallest_normal();
  for (unsigned round = 0; round < rounds_a_filling; ++round) most /= 1 + threads_a_slot;
  for (std::size_t index = 0; index < plan.inputs.size(); ++index) {
    const double quarter = random.one_in(3) ? -0.25 : 0.25;
    plan.inputs.set(plan.input_image, index,
                    from_double(format, quarter * static_cast<double>(1 + random.below(most))));
  }
}

}  // namespace

Plan make_plan(Workload workload, Type type, Extents extents, std::uint64_t seed) {
  Random random(seed);
  Plan plan{workload, type, extents};
  size_arrays(plan);
  plan.image = random_bytes(place_arrays(plan), random);
  choose_leaders(plan, random);
  for (std::size_t round = 0; round < plan.tickets.size(); ++round) {
    plan.tickets.set(plan.image, round, first_ticket);
  }
  plan.input_image = random_bytes(plan.inputs.end(), random);
  if (workload == Workload::rotating_add) draw_exact_inputs(plan, random);
  if (workload == Workload::reduce_min || workload == Workload::scan_min) {
    draw_falling_inputs(plan, random);
  }
  return plan;
}

}  // namespace cts::collective

// Decides which threads meet on which cells.
#include <algorithm>
#include <stdexcept>

#include "planning.hpp"

namespace cts::values {
namespace {

constexpr unsigned cache_line = 128;
constexpr unsigned guard = 16;

unsigned round_up(unsigned value, unsigned multiple) {
  return (value + multiple - 1) / multiple * multiple;
}

unsigned block_size_of(Block block, const Device& device) {
  switch (block) {
    case Block::several_waves: return 3 * device.wave_size;
    case Block::one_wave: return device.wave_size;
    case Block::partial_wave: return device.wave_size * 3 / 2 + 3;
    case Block::largest: break;
  }
  return std::min(device.max_block_size, largest_block);
}

Layout layout_of(const Case& test_case, const Device& device) {
  Layout layout{
      .participants = kernel_count(test_case.parties) + (has_host(test_case.parties) ? 1 : 0),
      .rounds = 3,
      .blocks = 2,
      .block_size = block_size_of(test_case.block, device),
      .wave_size = device.wave_size,
      .cluster_size = test_case.kernel.scope == Scope::cluster ? device.cluster_size : 1};
  if (test_case.grid == Grid::fixed_64x256) {
    layout.rounds = 1;
    layout.blocks = 64;
    layout.block_size = 256;
  } else if (test_case.grid == Grid::fills_device) {
    layout.blocks = 3 * device.compute_units;
  } else if (layout.participants > 1 && !device.simulated) {
    layout.rounds = 32;  // on hardware, a kernel that ends within a launch's latency meets nobody
  }
  layout.blocks = round_up(layout.blocks, layout.cluster_size);
  return layout;
}

struct Thread {
  unsigned block;
  unsigned in_block;
  unsigned wave;  // in the block
  unsigned lane;
};

bool is_active(Mask mask, const Thread& thread, const Layout& layout, Random& random) {
  switch (mask) {
    case Mask::all: return true;
    case Mask::none: return false;
    case Mask::first_lane: return thread.lane == 0;
    case Mask::last_lane:
      return thread.lane + 1 == layout.wave_size || thread.in_block + 1 == layout.block_size;
    case Mask::alternating: return (thread.lane + thread.wave) % 2 == 1;
    case Mask::half_wave: return (thread.lane < layout.wave_size / 2) == (thread.wave % 2 == 1);
    case Mask::not_lane_0: return thread.lane != 0;
    case Mask::random: break;
  }
  return random.one_in(2);
}

// Cells come in rows. All threads that use a row are inside the scope under test.
class Seating {
 public:
  Seating(const Case& test_case, const Layout& layout)
      : case_(test_case), layout_(layout), uniform_(test_case.kernel.shape != Shape::per_lane) {
    const Space space = case_.kernel.space;
    const bool alone = case_.kernel.scope == Scope::singlethread;
    if (alone && uniform_ && case_.mask != Mask::first_lane && case_.mask != Mask::last_lane) {
      throw std::logic_error("a uniform address at singlethread scope allows one lane a wave");
    }
    private_cells_ = alone && !uniform_;
    row_length_ = case_.pattern == Pattern::same ? 2 : 16;
    if (space != Space::global && case_.pattern == Pattern::scattered) {
      row_length_ = std::min(row_length_, layout.shared_bytes() / cache_line);
    }
    if (private_cells_) row_length_ = layout.threads();
    global_rows_ = space == Space::shared ? 0 : count_global_rows();
    shared_rows_ = space == Space::global ? 0 : layout.blocks;
  }

  // Returns the size of the image.
  unsigned place_cells(Plan& plan, Random& random) const {
    const unsigned bytes = info(case_.kernel.type).bytes();
    const auto skew = static_cast<unsigned>(random.below(guard / bytes)) * bytes;
    const auto offset_in_row = [&](unsigned seat) {
      if (case_.pattern == Pattern::adjacent) return guard + skew + seat * bytes;
      const unsigned stride = case_.pattern == Pattern::scattered ? cache_line : 2 * guard;
      return guard + seat * stride + (skew + seat * bytes) % guard;
    };
    const unsigned row_bytes = round_up(offset_in_row(row_length_ - 1) + bytes + guard, cache_line);
    for (unsigned row = 0; row < global_rows_ + shared_rows_; ++row) {
      const bool in_shared = row >= global_rows_;
      const unsigned start = in_shared ? (row - global_rows_) * layout_.shared_bytes()
                                       : mirror_bytes(plan) + row * row_bytes;
      for (unsigned seat = 0; seat < row_length_; ++seat) {
        plan.cells.push_back({.offset = start + offset_in_row(seat), .in_shared = in_shared});
      }
    }
    return mirror_bytes(plan) + global_rows_ * row_bytes;
  }

  // A thread comes back to a cell every second round, so its own order of operations is checked.
  unsigned cell_of(const Thread& thread, unsigned round) const {
    if (private_cells_) return thread.block * layout_.block_size + thread.in_block;
    unsigned neighbour = uniform_ ? thread.wave : thread.in_block;
    if (case_.pattern == Pattern::same) neighbour = 0;
    const bool in_shared = case_.kernel.space == Space::generic
                               ? (neighbour / row_length_ + round) % 2 == 1
                               : case_.kernel.space == Space::shared;
    const unsigned row = in_shared ? global_rows_ + thread.block : global_row_of(thread);
    return row * row_length_ + (neighbour + round % 2) % row_length_;
  }

 private:
  unsigned count_global_rows() const {
    const unsigned waves = layout_.blocks * layout_.waves_per_block();
    if (private_cells_ || case_.grid == Grid::fixed_64x256) return 1;
    if (case_.kernel.scope <= Scope::wavefront) return waves;
    if (case_.kernel.scope <= Scope::cluster) return layout_.blocks / layout_.cluster_size;
    // A compare-exchange loop's time grows with the square of its rivals. An odd number of rows
    // seats waves from unrelated compute units together.
    const unsigned waves_a_row = case_.grid == Grid::fills_device ? 16 : 6;
    return std::min(round_up(waves, waves_a_row) / waves_a_row | 1U, 255U);
  }

  unsigned global_row_of(const Thread& thread) const {
    const Scope scope = case_.kernel.scope;
    if (scope == Scope::workgroup || scope == Scope::cluster) {
      return thread.block / layout_.cluster_size;
    }
    return (thread.block * layout_.waves_per_block() + thread.wave) % global_rows_;
  }

  const Case& case_;
  const Layout& layout_;
  bool uniform_;
  bool private_cells_;
  unsigned row_length_;
  unsigned global_rows_;
  unsigned shared_rows_;
};

std::vector<Thread> list_threads(const Layout& layout) {
  std::vector<Thread> threads;
  threads.reserve(layout.threads());
  for (unsigned block = 0; block < layout.blocks; ++block) {
    for (unsigned index = 0; index < layout.block_size; ++index) {
      threads.push_back({block, index, index / layout.wave_size, index % layout.wave_size});
    }
  }
  return threads;
}

}  // namespace

Plan plan_contention(const Case& test_case, const Device& device, Random& random) {
  const Layout layout = layout_of(test_case, device);
  Plan plan{.kernel = test_case.kernel, .layout = layout};
  const Seating seating(test_case, layout);
  plan.image = random_bytes(seating.place_cells(plan, random), random);
  plan.steps.resize(std::size_t{layout.participants} * layout.slots_each());

  const bool loads_and_stores = info(plan.kernel.api).is_load_or_store();
  const std::vector<Thread> threads = list_threads(layout);
  std::vector<std::vector<Slot>> active(plan.cells.size());
  std::vector<std::vector<Slot>> idle(plan.cells.size());
  for (unsigned round = 0; round < layout.rounds; ++round) {
    for (unsigned participant = 0; participant < layout.participants; ++participant) {
      Slot slot = layout.slot_at({participant, round, 0});
      for (const Thread& thread : threads) {
        const unsigned cell = seating.cell_of(thread, round);
        Step& step = plan.steps[slot];
        aim_at(step, plan.cells[cell], layout);
        if (loads_and_stores && random.one_in(2)) step.flags |= Step::stores;
        const bool runs = is_active(test_case.mask, thread, layout, random);
        if (runs) step.flags |= Step::active;
        (runs ? active : idle)[cell].push_back(slot++);
      }
    }
  }
  for (std::size_t cell = 0; cell < plan.cells.size(); ++cell) {
    plan.cells[cell].first_member = static_cast<std::uint32_t>(plan.members.size());
    plan.cells[cell].member_count = static_cast<std::uint32_t>(active[cell].size());
    plan.members.insert(plan.members.end(), active[cell].begin(), active[cell].end());
  }
  draw_operands(plan, idle, random);
  return plan;
}

}  // namespace cts::values

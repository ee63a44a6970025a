// Decides which threads meet on which cells.
#include <algorithm>
#include <numeric>
#include <stdexcept>

#include "operands.hpp"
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

// The random mask starts from all lanes, and is drawn later.
bool is_active(Mask mask, unsigned in_block, const Layout& layout) {
  const unsigned wave = in_block / layout.wave_size;
  const unsigned lane = in_block % layout.wave_size;
  switch (mask) {
    case Mask::none: return false;
    case Mask::first_lane: return lane == 0;
    case Mask::last_lane: return lane + 1 == layout.wave_size || in_block + 1 == layout.block_size;
    case Mask::alternating: return (lane + wave) % 2 == 1;
    case Mask::half_wave: return (lane < layout.wave_size / 2) == (wave % 2 == 1);
    case Mask::not_lane_0: return lane != 0;
    case Mask::all:
    case Mask::random: break;
  }
  return true;
}

// Each cell has two lists of steps: 2 * cell for the active ones, and the next for the others.
using List = unsigned;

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
    for (const unsigned round : {0, 1}) {
      for (unsigned index = 0; index < layout.block_size; ++index) {
        seats_.push_back(seat_of(index, round));
      }
    }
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

  // Writes the list of each thread of a block.
  void seat_block(unsigned block, unsigned round, List* lists) const {
    const Seat* const seats = &seats_[round % 2 * std::size_t{layout_.block_size}];
    const List shared_row = 2 * (global_rows_ + block) * row_length_;
    for (unsigned wave = 0, index = 0; index < layout_.block_size; ++wave) {
      const List global_row = 2 * first_global_cell(block, wave);
      const unsigned end = std::min(index + layout_.wave_size, layout_.block_size);
      for (; index < end; ++index) {
        lists[index] = (seats[index].in_shared ? shared_row : global_row) + seats[index].in_row;
      }
    }
  }

 private:
  // The same in every block, which saves dividing for each step of a large plan.
  struct Seat {
    List in_row;
    bool in_shared;
  };

  // A thread comes back to a cell every second round, so its own order of operations is checked.
  Seat seat_of(unsigned in_block, unsigned round) const {
    const unsigned idle = is_active(case_.mask, in_block, layout_) ? 0 : 1;
    if (private_cells_) return {2 * in_block + idle, false};
    unsigned neighbour = uniform_ ? in_block / layout_.wave_size : in_block;
    if (case_.pattern == Pattern::same) neighbour = 0;
    const bool in_shared = case_.kernel.space == Space::generic
                               ? (neighbour / row_length_ + round) % 2 == 1
                               : case_.kernel.space == Space::shared;
    return {2 * ((neighbour + round) % row_length_) + idle, in_shared};
  }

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

  unsigned first_global_cell(unsigned block, unsigned wave) const {
    if (private_cells_) return block * layout_.block_size;
    const Scope scope = case_.kernel.scope;
    if (global_rows_ == 0 || scope == Scope::workgroup || scope == Scope::cluster) {
      return block / layout_.cluster_size * row_length_;
    }
    return (block * layout_.waves_per_block() + wave) % global_rows_ * row_length_;
  }

  const Case& case_;
  const Layout& layout_;
  bool uniform_;
  bool private_cells_;
  unsigned row_length_;
  unsigned global_rows_;
  unsigned shared_rows_;
  std::vector<Seat> seats_;  // for even rounds, and then for odd ones
};

// Steps are drawn a grid at a time, by round and then by participant.
Slot first_slot_of(unsigned grid, const Layout& layout) {
  return layout.slot_at({grid % layout.participants, grid / layout.participants, 0});
}

// Each step's list, in that order.
std::vector<List> seat_steps(const Layout& layout, const Seating& seating) {
  std::vector<List> lists(std::size_t{layout.rounds} * layout.participants * layout.threads());
  List* next = lists.data();
  for (unsigned grid = 0; grid < layout.rounds * layout.participants; ++grid) {
    for (unsigned block = 0; block < layout.blocks; ++block, next += layout.block_size) {
      seating.seat_block(block, grid / layout.participants, next);
    }
  }
  return lists;
}

// Draws which steps store, and which ones a random mask leaves out.
void toss_coins(Plan& plan, Mask mask, List* list, Random& random) {
  const bool loads_and_stores = info(plan.kernel.api).is_load_or_store();
  if (!loads_and_stores && mask != Mask::random) return;
  const Layout& layout = plan.layout;
  for (unsigned grid = 0; grid < layout.rounds * layout.participants; ++grid) {
    for (Step& step : std::span(&plan.steps[first_slot_of(grid, layout)], layout.threads())) {
      if (loads_and_stores) step.flags = random.one_in(2) * Step::stores;
      if (mask == Mask::random) *list++ += !random.one_in(2);
    }
  }
}

// Lists of slots, end to end.
struct SlotLists {
  std::vector<Slot> slots;
  std::vector<std::uint32_t> starts;  // of each list, and then the end of the last

  std::span<const Slot> operator[](std::size_t list) const {
    return std::span(slots).subspan(starts[list], starts[list + 1] - starts[list]);
  }
};

// A counting sort.
SlotLists sort_by_list(const Layout& layout, const std::vector<List>& lists, std::size_t count) {
  SlotLists sorted{std::vector<Slot>(lists.size()), std::vector<std::uint32_t>(count + 1)};
  for (const List list : lists) ++sorted.starts[list + 1];
  std::partial_sum(sorted.starts.begin(), sorted.starts.end(), sorted.starts.begin());
  std::vector<std::uint32_t> next = sorted.starts;
  const List* list = lists.data();
  for (unsigned grid = 0; grid < layout.rounds * layout.participants; ++grid) {
    const Slot first = first_slot_of(grid, layout);
    const Slot end = first + layout.threads();
    for (Slot slot = first; slot < end; ++slot) sorted.slots[next[*list++]++] = slot;
  }
  return sorted;
}

}  // namespace

Plan plan_contention(const Case& test_case, const Device& device, Random& random) {
  const Layout layout = layout_of(test_case, device);
  Plan plan{.kernel = test_case.kernel, .layout = layout};
  const Seating seating(test_case, layout);
  plan.image = random_bytes(seating.place_cells(plan, random), random);
  const std::size_t cells = plan.cells.size();
  plan.steps.resize(std::size_t{layout.participants} * layout.slots_each());
  std::vector<List> lists = seat_steps(layout, seating);
  toss_coins(plan, test_case.mask, lists.data(), random);
  const SlotLists sorted = sort_by_list(layout, lists, 2 * cells);
  plan.members.reserve(lists.size());
  Drawer drawer(plan, random);
  for (std::size_t index = 0; index < cells; ++index) {
    Cell& cell = plan.cells[index];
    const std::span<const Slot> members = sorted[2 * index];
    cell.first_member = static_cast<std::uint32_t>(plan.members.size());
    cell.member_count = static_cast<std::uint32_t>(members.size());
    plan.members.insert(plan.members.end(), members.begin(), members.end());
    drawer.fill(cell, members, sorted[2 * index + 1]);
  }
  return plan;
}

}  // namespace cts::values

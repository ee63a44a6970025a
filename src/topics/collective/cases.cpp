#include <algorithm>

#include "plan.hpp"

namespace cts::collective {
namespace {

// Each in the order of its enumeration. Users' filters and known-issues files hold these words.
constexpr WorkloadInfo workloads[] = {
    {"Broadcast", "[builtin][fn:__hip_atomic_load][fn:__hip_atomic_store]"},
    {"Reduce_Add", "[builtin][fn:__hip_atomic_fetch_add]"},
    {"Reduce_Min", "[builtin][fn:__hip_atomic_fetch_min]"},
    {"Scan_Add", "[builtin][fn:__hip_atomic_fetch_add]"},
    {"Scan_Min", "[builtin][fn:__hip_atomic_fetch_min]"},
    {"Rotating_Add", "[wrapper][atomicAdd]"},
    {"Histogram", "[builtin][fn:__hip_atomic_fetch_add][agent]"},
    {"Compaction", "[builtin][fn:__hip_atomic_fetch_add][agent]"},
    {"Last_Block", "[builtin][fn:__hip_atomic_fetch_add][agent]"},
};
constexpr std::string_view block_names[] = {"partial-wave", "several-waves", "largest", "one-wave",
                                            "under-a-wave"};
constexpr std::string_view grid_names[] = {"three-blocks", "fills-device"};

// Width and height. Rows that are no power of two wide straddle the waves.
std::pair<unsigned, unsigned> extent_of(Block block, const Device& device) {
  const unsigned wave = device.wave_size;
  switch (block) {
    case Block::partial_wave: return {13, wave * 3 / 16 + 1};
    case Block::several_waves: return {12, wave / 4};
    case Block::one_wave: return {4, wave / 4};
    case Block::under_a_wave: return {7, 3};
    case Block::largest: break;
  }
  return {32, std::min(device.max_block_size, largest_block) / 32};
}

}  // namespace

const WorkloadInfo& info_of(Workload workload) { return workloads[static_cast<int>(workload)]; }

std::vector<Subject> all_subjects() {
  std::vector<Subject> subjects;
  for (std::size_t number = 0; number < std::size(workloads); ++number) {
    const auto workload = static_cast<Workload>(number);
    const std::vector<Type> types = workload == Workload::rotating_add
                                        ? std::vector{Type::f32, Type::f64}
                                        : std::vector{Type::i32, Type::i64, Type::u64};
    for (const Type type : types) subjects.push_back({workload, type});
  }
  return subjects;
}

Parameters parameters_of(const Case& test_case) {
  return Parameters()
      .type(test_case.type)
      .add("workload", info_of(test_case.workload).name, "")
      .add("block", block_names[static_cast<int>(test_case.block)])
      .add("dimensions", std::to_string(test_case.dimensions))
      .add("grid", grid_names[static_cast<int>(test_case.grid)]);
}

std::vector<Case> cases_of(Workload workload, Type type, Level level) {
  std::vector<Block> blocks{Block::partial_wave};
  if (level != Level::quick) {
    blocks.insert(blocks.end(), {Block::several_waves, Block::largest});
    // The rotating sum needs more threads than slots.
    if (workload != Workload::rotating_add) {
      blocks.insert(blocks.end(), {Block::one_wave, Block::under_a_wave});
    }
  }
  std::vector<Case> cases;
  const unsigned most_dimensions = workload == Workload::broadcast ? 2 : 1;
  for (unsigned dimensions = 1; dimensions <= most_dimensions; ++dimensions) {
    for (const Block block : blocks) {
      cases.push_back({workload, type, block, Grid::three_blocks, dimensions});
      if (level == Level::full || (level == Level::standard && block == Block::partial_wave)) {
        cases.push_back({workload, type, block, Grid::fills_device, dimensions});
      }
    }
  }
  return cases;
}

Extents extents_of(const Case& test_case, const Device& device) {
  const auto [width, height] = extent_of(test_case.block, device);
  return {.rounds = 3 * rounds_a_filling,
          .blocks = test_case.grid == Grid::fills_device ? 4 * device.compute_units : 3,
          .block_size = width * height,
          .block_height = test_case.dimensions == 2 ? height : 1};
}

}  // namespace cts::collective

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <map>
#include <numeric>
#include <set>

#include "cts/abi/value_kernels.hpp"
#include "serial_machine.hpp"

namespace cts::values::testing {
namespace {

Plan plan_for(Memory memory, Pattern pattern, Block block, Grid grid = Grid::fills_device,
              unsigned wave_size = 32) {
  Device device = make_device(wave_size);
  device.compute_units = wave_size == 32 ? 132 : 304;  // an H100, or an MI300X
  return make_plan({.kernel = plain_kernel(Api::api_atomicAdd_system, Type::u32),
                    .pattern = pattern,
                    .block = block,
                    .memory = memory,
                    .grid = grid},
                   device, 1);
}

// For each cell, the blocks of the slice's waves that start on it.
std::map<std::uint32_t, std::multiset<unsigned>> rivals_in(const Slice& slice, const Plan& plan) {
  std::map<std::uint32_t, std::multiset<unsigned>> rivals;
  const Layout& layout = plan.layout;
  for (const unsigned block : slice) {
    for (unsigned thread = 0; thread < layout.block_size; thread += layout.wave_size) {
      rivals[plan.steps[block * layout.block_size + thread].offset].insert(block);
    }
  }
  return rivals;
}

TEST_CASE("Slices have every block once, and a few blocks on most cells") {
  const Block block = GENERATE(Block::one_wave, Block::several_waves, Block::largest);
  const unsigned wave_size = GENERATE(32, 64);
  const Plan plan =
      plan_for(Memory::host_coherent, Pattern::same, block, Grid::fills_device, wave_size);
  REQUIRE(plan.slices.size() > 1);
  std::vector<unsigned> launched;
  std::size_t contended_waves = 0;
  std::size_t most_rivals = 0;
  for (const Slice& slice : plan.slices) {
    launched.insert(launched.end(), slice.begin(), slice.end());
    CHECK(slice.size() * plan.layout.block_size <= 32768);
    for (const auto& [cell, blocks] : rivals_in(slice, plan)) {
      most_rivals = std::max(most_rivals, blocks.size());
      if (*blocks.begin() != *blocks.rbegin()) contended_waves += blocks.size();
    }
  }
  std::vector<unsigned> all(plan.layout.blocks);
  std::iota(all.begin(), all.end(), 0);
  CHECK(std::ranges::is_permutation(launched, all));
  CHECK(most_rivals <= 8);
  CHECK(10 * contended_waves >= 9 * all.size() * plan.layout.waves_per_block());
}

TEST_CASE("The device's own memory is still tested on a full device") {
  CHECK(plan_for(Memory::device, Pattern::same, Block::several_waves).slices.empty());
  CHECK(plan_for(Memory::fine_grained, Pattern::adjacent, Block::largest).slices.empty());
  CHECK(plan_for(Memory::device, Pattern::same, Block::largest, Grid::fixed_64x256).slices.empty());
  CHECK(plan_for(Memory::device, Pattern::same, Block::largest).slices.size() == 4);
}

}  // namespace
}  // namespace cts::values::testing

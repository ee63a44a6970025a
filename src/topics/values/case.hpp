// One case: a kernel, and a value on each run-time axis.
#pragma once

#include <string_view>

#include "cts/catalog/kernel_spec.hpp"
#include "cts/runner/parameters.hpp"

namespace cts::values {

// How far apart the cells of neighbouring lanes lie, or of waves where the address is uniform.
enum class Pattern { same, adjacent, scattered };
enum class Mask { all, none, first_lane, last_lane, alternating, half_wave, not_lane_0, random };
enum class Block { several_waves, one_wave, partial_wave, largest };
enum class Grid { two_blocks, fills_device, fixed_64x256 };

inline constexpr Pattern all_patterns[] = {Pattern::same, Pattern::adjacent, Pattern::scattered};
inline constexpr Mask all_masks[] = {Mask::all,        Mask::none,        Mask::first_lane,
                                     Mask::last_lane,  Mask::alternating, Mask::half_wave,
                                     Mask::not_lane_0, Mask::random};
inline constexpr Block all_blocks[] = {Block::several_waves, Block::one_wave, Block::partial_wave,
                                       Block::largest};

constexpr unsigned kernel_count(Parties parties) {
  return parties == Parties::two_streams || has_peer(parties) ? 2 : 1;
}

struct Case {
  KernelSpec kernel;
  Pattern pattern = Pattern::adjacent;
  Mask mask = Mask::all;
  Block block = Block::several_waves;
  Memory memory = Memory::device;
  Parties parties = Parties::one_kernel;
  Grid grid = Grid::two_blocks;
  bool edge_values = false;  // such a plan has its own pattern, mask and grid

  friend constexpr bool operator==(const Case&, const Case&) = default;
};

std::string_view word_for(Pattern pattern);

// "atomicMin scope=agent space=shared shape=per-lane result=used"
Parameters parameters_of(const KernelSpec& kernel);
// The same, and then "pattern=same mask=random ...".
Parameters parameters_of(const Case& test_case);

}  // namespace cts::values

// One case: a kernel, and a value on each run-time axis.
#pragma once

#include <string>

#include "cts/kernel_spec.hpp"

namespace cts {

// How far apart the cells of neighbouring lanes lie, or of waves where the address is uniform.
enum class Pattern { same, adjacent, scattered };
enum class Mask { all, none, first_lane, last_lane, alternating, half_wave, not_lane_0, random };
enum class Block { several_waves, one_wave, partial_wave, largest };
enum class Memory {
  device,
  fine_grained,
  host_coherent,
  host_noncoherent,
  host_registered,
  device_variable,
  managed,
  managed_prefetched,
};
enum class Parties { one_kernel, two_streams, host_and_gpu, peers, host_and_peers };
enum class Grid { two_blocks, fills_device, fixed_64x256 };

inline constexpr Pattern all_patterns[] = {Pattern::same, Pattern::adjacent, Pattern::scattered};
inline constexpr Mask all_masks[] = {Mask::all,        Mask::none,        Mask::first_lane,
                                     Mask::last_lane,  Mask::alternating, Mask::half_wave,
                                     Mask::not_lane_0, Mask::random};
inline constexpr Block all_blocks[] = {Block::several_waves, Block::one_wave, Block::partial_wave,
                                       Block::largest};

constexpr bool has_host(Parties parties) {
  return parties == Parties::host_and_gpu || parties == Parties::host_and_peers;
}

constexpr bool has_peer(Parties parties) {
  return parties == Parties::peers || parties == Parties::host_and_peers;
}

constexpr unsigned kernel_count(Parties parties) {
  return parties == Parties::two_streams || has_peer(parties) ? 2 : 1;
}

constexpr bool is_managed(Memory memory) { return memory >= Memory::managed; }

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

// Every axis as a word: "atomicMin scope=agent space=shared ... mask=random ...".
std::string name_of(const Case& test_case);

}  // namespace cts

// Where a litmus test's threads run, and on what memory.
#pragma once

#include <vector>

#include "cts/catalog/axes.hpp"

namespace cts::litmus {

// The threads are lanes of a wave, waves of a block, blocks of a cluster or blocks of a grid; or
// the first or last of them is on the host or on a second GPU.
enum class Placement {
  lanes,
  waves,
  cluster,
  blocks,
  host_first,
  host_last,
  peer_first,
  peer_last,
};

constexpr bool involves_host(Placement placement) {
  return placement == Placement::host_first || placement == Placement::host_last;
}

constexpr bool involves_peer(Placement placement) {
  return placement == Placement::peer_first || placement == Placement::peer_last;
}

// Blocks are counted from 0 within a test, and waves within their block.
struct Seat {
  unsigned block = 0;
  unsigned wave = 0;
  bool is_outside = false;  // on the host or on the second GPU

  friend bool operator==(const Seat&, const Seat&) = default;
};

struct Arrangement {
  std::vector<Seat> seats;  // of each thread
  Placement placement;      // of those that are farthest apart
  unsigned locations;
  Memory memory = Memory::device;
  Space space = Space::global;
  bool on_peer = false;  // all the threads run on a second GPU, and the memory stays where it is

  bool has_host() const { return involves_host(placement); }
  bool has_peer() const { return involves_peer(placement); }
};

}  // namespace cts::litmus

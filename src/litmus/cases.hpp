// Litmus cases: a kernel, where its parties sit, and on what memory.
#pragma once

#include <string>
#include <vector>

#include "cts/case.hpp"
#include "cts/litmus/spec.hpp"
#include "cts/options.hpp"

namespace cts::litmus {

// The parties are lanes of a wave, waves of a block, blocks of a cluster or blocks of a grid; or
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

struct Case {
  Spec spec;
  Placement placement = Placement::blocks;
  Memory memory = Memory::device;
  bool on_peer = false;  // all the parties run on a second GPU, and the memory stays where it is

  bool has_host() const {
    return placement == Placement::host_first || placement == Placement::host_last;
  }
  bool has_peer() const {
    return placement == Placement::peer_first || placement == Placement::peer_last;
  }
  // The party that is not on the device under test, where there is one.
  unsigned outsider() const {
    const bool first = placement == Placement::host_first || placement == Placement::peer_first;
    return first ? 0 : info(spec.shape).party_count() - 1;
  }
};

using Cases = std::vector<Case>;

// The function that a user would search for.
std::string_view function_name(Through through, Scope scope);

std::string name_of(const Case& test_case);

namespace topics {

// On one GPU, at every scope.
Cases acquire_release(Through through, Level level);
Cases sequential_consistency(Through through, Level level);
Cases coherence(Through through, Level level);

// At system scope.
Cases with_host(Through through, Level level);
Cases with_peer(Through through, Level level);

// The __threadfence of one scope, on one GPU.
enum class Where { shared, global, pinned, managed, peer };
Cases threadfence(Scope scope, Where where, Level level);

}  // namespace topics

}  // namespace cts::litmus

// Litmus cases: a kernel, where its threads sit, and on what memory.
#pragma once

#include <string>
#include <vector>

#include "arrangement.hpp"
#include "cts/abi/litmus_kernels.hpp"
#include "cts/runner/options.hpp"
#include "cts/runner/parameters.hpp"

namespace cts::litmus {

struct Case {
  Spec spec;
  Placement placement = Placement::blocks;
  Memory memory = Memory::device;
  bool on_peer = false;

  bool has_host() const { return involves_host(placement); }
  bool has_peer() const { return involves_peer(placement); }
  // The thread that is not on the device under test, where there is one.
  unsigned outsider() const {
    const bool first = placement == Placement::host_first || placement == Placement::peer_first;
    return first ? 0 : info(spec.litmus).thread_count() - 1;
  }
};

using Cases = std::vector<Case>;

// The function that a user would search for.
std::string_view function_name(Primitive primitive, Scope scope);

Parameters parameters_of(const Case& test_case);
Arrangement arrangement_of(const Case& test_case);

// The litmus tests that have one of the orderings, at every scope; at the quick level, at one.
Cases on_one_gpu(Primitive primitive, Level level, std::initializer_list<Ordering> wanted);

// At system scope, with the first or the last thread on the host or on a second GPU.
enum class Outsider { host, peer };
Cases with_outsider(Primitive primitive, Level level, Outsider outsider);

// Through the __threadfence of one scope, with all threads on one GPU.
struct Setting {
  Space space = Space::global;
  Memory memory = Memory::device;
  bool on_peer = false;
};
Cases threadfence(Scope scope, Level level, Setting setting);

}  // namespace cts::litmus

// Which probes each function gets: products of named axes.
#pragma once

#include <vector>

#include "cts/runner/options.hpp"
#include "probe.hpp"

namespace cts::lowering {

// Each list is one case: every valid call on one type, or one fence.
std::vector<std::vector<Probe>> ir_probes(const Function& function, Level level,
                                          bool has_cluster_scope);

// Further cases of the IR, for the default flags alone: orders and scopes that are known only at
// run time, and the orders that ask nothing or little of a fence.
std::vector<std::vector<Probe>> rare_ir_probes(const Function& function, bool has_cluster_scope);

struct Reach {
  Level level = Level::standard;
  bool is_ptx = false;
  bool is_default_mode = true;
  bool has_cluster_scope = false;
  bool has_shared_memory = true;
  bool has_hip_builtins = true;
  bool has_fence_masks = true;
  bool has_split_barrier = true;
  bool has_fat_pointers = true;
  bool is_limited_by_pcie = true;
};

// A probe that two products share is listed twice.
std::vector<Probe> code_probes(const Function& function, const Reach& reach);

}  // namespace cts::lowering

// Which probes each function gets: products of named axes.
#pragma once

#include <vector>

#include "cts/runner/options.hpp"
#include "probe.hpp"

namespace cts::lowering {

// Each list is one case: every valid call on one type, or one fence.
std::vector<std::vector<Probe>> ir_probes(const Function& function, Level level,
                                          bool has_cluster_scope);

struct Reach {
  Level level = Level::standard;
  bool is_ptx = false;
  bool is_default_mode = true;
  bool has_cluster_scope = false;
  bool has_shared_memory = true;
  bool has_hip_builtins = true;
};

// A probe that two products share is listed twice.
std::vector<Probe> code_probes(const Function& function, const Reach& reach);

}  // namespace cts::lowering

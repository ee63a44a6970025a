#include "cts/catalog/targets.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <sstream>

namespace cts {
namespace {

using enum Behaviour;
using enum Generation;

// From AMD's "Hardware atomics operation support" and, for generations that it leaves out, the
// target features in LLVM's AMDGPUUsage.rst. NVIDIA's link either has every atomic or has none.
// gfx1250 turns what PCIe lacks into compare-and-swap by itself.
constexpr FineGrainedAtomics all_work{works, works, works};
constexpr FineGrainedAtomics agent_only{works, loses_system_scope, loses_system_scope};
constexpr FineGrainedAtomics none_work{does_nothing, does_nothing, does_nothing};

// PTX says that a float addition flushes. So do AMD's ISA guides, where LLVM takes it not to.
constexpr bool flushes = true;

// The first row that matches counts.
// clang-format off
constexpr Target targets[] = {
    {"sm_[7-9]* sm_1??*",             ptx,     all_work,   flushes},
    {"sm_*",                          unknown, all_work,   flushes},        // PTX without scopes
    {"gfx94[012] gfx9-4-generic",     gfx942,  agent_only, flushes, true},  // MI300
    {"gfx950",                        gfx942,  agent_only, flushes},        // MI350
    {"gfx90a",                        gfx90a,  none_work},                  // MI200
    {"gfx90[024689c] gfx9-generic",   gfx9,    none_work},                  // MI100, Vega
    {"gfx10[13]? gfx10-[13]-generic", gfx10,   none_work},                  // RDNA 1 and 2
    {"gfx11[05]? gfx11-generic",      gfx11,   none_work,  flushes},        // RDNA 3
    {"gfx11*",                        unknown, none_work,  flushes},
    {"gfx120? gfx12-generic",         gfx12,   agent_only},                 // RDNA 4
    {"gfx125*",                       gfx1250, all_work},
    {"*",                             unknown, agent_only},
};
// clang-format on

bool names(const Target& target, const std::string& architecture) {
  std::istringstream globs{std::string(target.architectures)};
  for (std::string glob; globs >> glob;) {
    if (fnmatch(glob.c_str(), architecture.c_str(), 0) == 0) return true;
  }
  return false;
}

}  // namespace

const Target& target_for(const std::string& architecture) {
  return *std::ranges::find_if(targets,
                               [&](const Target& target) { return names(target, architecture); });
}

}  // namespace cts

#include <sched.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <limits>
#include <thread>

#include "cts/parallel.hpp"
#include "cts/words.hpp"

namespace cts {
namespace {

namespace fs = std::filesystem;

constexpr double unlimited = std::numeric_limits<double>::infinity();

// Version 2 of cgroups has both numbers in one file, and version 1 a file for each. "max" and -1
// mean that there is no quota.
double quota_of(const fs::path& group) {
  double quota = 0;
  double period = 0;
  std::ifstream(group / "cpu.max") >> quota >> period;
  std::ifstream(group / "cpu.cfs_quota_us") >> quota;
  std::ifstream(group / "cpu.cfs_period_us") >> period;
  return quota > 0 && period > 0 ? quota / period : unlimited;
}

}  // namespace

// A group has the least quota of all those above it. A container sees its own group at the top.
double cores_in_quota(const fs::path& root) {
  double least = unlimited;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const std::string_view controllers = between(line, ":", ":");
    if (!controllers.empty() && !has(split(controllers, ","), "cpu")) continue;
    fs::path group = root / "sys/fs/cgroup" / controllers;
    least = std::min(least, quota_of(group));
    for (const fs::path& name : fs::path(between(line, ":/", ""))) {
      least = std::min(least, quota_of(group /= name));
    }
  }
  return least;
}

std::size_t cores() {
  cpu_set_t allowed;
  const double in_mask = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                             ? CPU_COUNT(&allowed)
                             : std::max(std::thread::hardware_concurrency(), 1U);
  static const double in_quota = std::ceil(cores_in_quota("/"));
  return static_cast<std::size_t>(std::min(in_mask, in_quota));
}

}  // namespace cts

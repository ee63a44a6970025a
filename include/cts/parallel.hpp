// Spreads work over the cores.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>

namespace cts {

// Those that this process may use, by its affinity mask and its cgroup's quota.
std::size_t cores();

// Infinite if there is no quota. `root` is that of the file system.
double cores_in_quota(const std::filesystem::path& root);

// Calls `work` with each index below `count`. An exception is thrown again once all threads end.
void in_parallel(std::size_t count, std::size_t threads,
                 const std::function<void(std::size_t)>& work);

}  // namespace cts

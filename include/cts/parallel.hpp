// Spreads work over the cores.
#pragma once

#include <cstddef>
#include <functional>

namespace cts {

// Those that this process may use.
std::size_t cores();

// Calls `work` with each index below `count`. An exception is thrown again once all threads end.
void in_parallel(std::size_t count, std::size_t threads,
                 const std::function<void(std::size_t)>& work);

}  // namespace cts

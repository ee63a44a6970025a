// What hipsim offers a program beyond HIP. On a GPU, these do nothing.
#pragma once

#include <cstdint>
#include <mutex>

namespace cts {

// Gives the caller hipsim to itself until the lock is released, and has it schedule the waves as it
// would in a process of their own. A replay then sees what the run saw.
[[nodiscard]] std::unique_lock<std::mutex> take_simulator(std::uint64_t seed);

// Why hipsim is aborting, if it lacks something and the program is not at fault. Otherwise null.
// A signal handler may call this.
const char* simulator_limit();

}  // namespace cts

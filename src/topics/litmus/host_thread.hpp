// A litmus thread played by the calling thread, beside a kernel that has been launched.
#pragma once

#include <vector>

#include "cts/abi/litmus.hpp"

namespace cts::litmus {

// Returns its report on each instance.
std::vector<std::uint8_t> play_on_host(unsigned thread, const Arguments& parameters,
                                       Word* locations, Word* progress);

}  // namespace cts::litmus

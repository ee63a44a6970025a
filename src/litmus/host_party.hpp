// A litmus party played by the calling thread, beside a kernel that has been launched.
#pragma once

#include <vector>

#include "cts/litmus/abi.hpp"

namespace cts::litmus {

// Returns its report on each instance.
std::vector<std::uint8_t> play_on_host(unsigned party, const Parameters& parameters, Word* cells,
                                       Word* progress);

}  // namespace cts::litmus

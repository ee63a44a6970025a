// Timings as text. Each group is sorted by speed, so that a cliff shows as a step in its bars.
#pragma once

#include <map>
#include <string>

#include "cts/runner/outcome.hpp"

namespace cts::benchmark {

using Group = std::map<std::string, Timing>;  // by label
using Table = std::map<std::string, Group>;   // by heading

std::string text_of(const Table& table);

}  // namespace cts::benchmark

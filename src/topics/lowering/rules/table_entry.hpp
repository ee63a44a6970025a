// What the table of scripts/compiles-to says of one function and type in one memory.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "cts/catalog/targets.hpp"
#include "topics/lowering/reading/instructions.hpp"

namespace cts::lowering {

using Facts = std::vector<std::pair<std::string, std::string>>;

// docs/results.md lists the keys. Nothing if the listing has no atomic.
Facts table_entry(const Probe& probe, const Listing& listing, const Target& target);

}  // namespace cts::lowering

// --judge: matches stored failures against known issues, for scripts/summarize.
//
// Reads a line of JSON for each failure: a case of the results, with its `toolchain`, the `bugs`
// that that is known to have, and the `targets` that it may have run on. Prints a JSON object with
// the entries, and then for each failure the id of the one that waives it, or null.
#pragma once

#include "cts/runner/options.hpp"

namespace cts {

// Throws BadInput.
void judge_stored_failures(const Options& options);

}  // namespace cts

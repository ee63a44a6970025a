// --judge: matches stored failures against known issues, for scripts/summarize.
//
// Reads fields "key=value", each ended by a zero byte; an empty one ends a failure. Prints a JSON
// object with the entries, and then for each failure the id of the one that waives it, or null.
#pragma once

namespace cts {

// Throws BadInput.
void judge_stored_failures();

}  // namespace cts

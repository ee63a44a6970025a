// Catch2's own reporters, such as --reporter junit. They get the verdicts when the run has ended,
// so a crash or a hang leaves their reports complete.
#pragma once

#include <cstdio>
#include <functional>
#include <string>

#include "cts/runner/outcome.hpp"

namespace Catch {
class Session;
struct ConfigData;
}  // namespace Catch

namespace cts {

// Returns the stream that they leave free for the console.
std::FILE* choose_reporters(Catch::ConfigData& config);

// Does nothing if none was asked for. Throws BadInput.
void write_catch_reports(Catch::Session& session,
                         const std::function<Outcome(const std::string& test)>& outcome_of);

}  // namespace cts

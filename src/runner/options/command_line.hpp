// The suite's own options, beside Catch2's.
#pragma once

#include <catch2/catch_session.hpp>

#include "cts/runner/options.hpp"

namespace cts {

// Also configures the session. Gives nothing if Catch2 rejected the command line, in which case it
// has said why. Throws BadInput.
std::optional<Options> read_command_line(Catch::Session& session, int argc,
                                         const char* const* argv);

}  // namespace cts

// The suite's own options, beside Catch2's.
#pragma once

#include <catch2/catch_session.hpp>

namespace cts {

// Sets options() and configures the session. Returns false if Catch2 rejected the command line,
// in which case it has said why. Throws BadInput.
bool read_command_line(Catch::Session& session, int argc, const char* const* argv);

}  // namespace cts

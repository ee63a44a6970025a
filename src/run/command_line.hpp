// The suite's own options, beside Catch2's.
#pragma once

#include <catch2/catch_session.hpp>

namespace cts {

// Sets options() and configures the session. Returns false if Catch2 rejected the command line,
// in which case it has said why. Throws BadInput.
bool read_command_line(Catch::Session& session, int argc, const char* const* argv);

// Throws BadInput for a filter or a --require that no test answers to.
void check_selection(Catch::Session& session);

// Whether --list-gpus was given.
bool only_lists_gpus();

}  // namespace cts

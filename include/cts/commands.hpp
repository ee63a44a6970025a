// Takes apart the commands of clang's driver, and those that it would run.
#pragma once

#include <string>
#include <vector>

#include "cts/invoker.hpp"
#include "cts/words.hpp"

namespace cts {

Command with(Command command, const Command& more);

// Drops `flags`, and `options` with the word that follows each.
Command without(const Command& command, const Words& flags, const Words& options = {});

Command without_outputs(const Command& command);

std::string lines_of(const Command& command);

// What the driver would run.
std::vector<Command> jobs_of(const Invoker& run, const Command& command);

// All but the source that decides what a command makes, as a text that is the same in every run.
// The jobs show options from config files, response files, wrappers and the environment.
std::string identity_of(const Invoker& run, const Command& command);

// A file's name, size and time.
std::string stamp_of(const std::string& path);

}  // namespace cts

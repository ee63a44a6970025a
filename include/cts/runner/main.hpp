// The runner's entry point.
#pragma once

#include <string>

#include "cts/runner/machine.hpp"
#include "cts/runner/verdict.hpp"

namespace cts {

// For --reproducer. Returns a line for the console.
using ReproducerWriter = std::string (*)(const CaseResult& failure, const Setup& setup);

// share/hip-atomics-cts, in the build directory or installed tree that holds this executable.
std::string data_directory();

// Does what the command line says, and returns the exit code.
int run_main(int argc, char** argv, Machine& machine, ReproducerWriter write_reproducer);

}  // namespace cts

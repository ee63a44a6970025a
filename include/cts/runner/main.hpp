// The runner's entry point.
#pragma once

#include <string>

#include "cts/runner/machine.hpp"
#include "cts/runner/verdict.hpp"

namespace cts {

// For --reproducer. Returns a line for the console.
using ReproducerWriter = std::string (*)(const CaseResult& failure, const Setup& setup);

// For --litmus, whose test exists only once the command line has been read. Registers that test and
// returns its name. The file of unit/ that has the scenario sets this.
inline std::string (*register_litmus_file)(const std::string& path) = nullptr;

// share/hip-atomics-cts, in the build directory or installed tree that holds this executable.
std::string data_directory();

// Does what the command line says, and returns the exit code.
int run_main(int argc, char** argv, Machine& machine, ReproducerWriter write_reproducer);

}  // namespace cts

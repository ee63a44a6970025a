// The runner's entry point. It is told how to find a device, so that it depends on no GPU runtime.
#pragma once

#include <functional>
#include <string>

#include "cts/catalog/device.hpp"

namespace cts {

struct Machine {
  const Device* (*open_device)();   // null if there is none
  std::function<void()> list_gpus;  // prints what --list-gpus asks for
};

// share/hip-atomics-cts, in the build directory or installed tree that holds this executable.
std::string data_directory();

// Does what the command line says, and returns the exit code.
int run_main(int argc, char** argv, const Machine& machine);

}  // namespace cts

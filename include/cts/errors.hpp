// The exceptions that the runner knows what to make of. Any other fails its case as a crash.
#pragma once

#include <stdexcept>

namespace cts {

// The run cannot go on as asked. The message names the cause, and is all that the user sees.
struct BadInput : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The suite could not find out: the machine, not the toolchain, is in trouble.
struct MachineError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A runtime call failed.
struct DeviceError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The runtime declined an allocation that it is free to decline.
struct Unavailable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// There is no device to test, so that no case which needs one can run.
struct NoDevice : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace cts

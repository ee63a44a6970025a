#pragma once

#include <stdexcept>

namespace cts {

// The run cannot go on as asked. The message names the cause, and is all that the user sees.
struct BadInput : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace cts

// A small program that shows a failure without the suite.
#pragma once

#include <string>

namespace cts {

struct Reproducer {
  std::string source;
};

}  // namespace cts

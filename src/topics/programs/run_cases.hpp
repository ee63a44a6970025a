// Generated programs as the cases of a test.
#pragma once

#include "program.hpp"

namespace cts::programs {

// How many programs of a kind each level runs.
struct Counts {
  unsigned quick;
  unsigned standard;
  unsigned full;
};

// The first iteration runs programs 0, 1, 2 and so on, whatever the seed. Later ones draw their
// programs' numbers from it.
void run_cases(Kind kind, Counts counts);

}  // namespace cts::programs

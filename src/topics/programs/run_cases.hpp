// Generated programs as the cases of a test.
#pragma once

#include "cts/runner/case.hpp"
#include "topics/programs/generator/program.hpp"

namespace cts::programs {

// How many programs of a kind each level runs.
struct Counts {
  unsigned quick;
  unsigned standard;
  unsigned full;
};

// What a test's programs have in common.
struct Theme {
  Kind kind;
  std::vector<Pins> pins = {{}};  // programs take these in turn; from the standard level on, all
  Library library = Library::none;
};

// The first iteration runs programs 0, 1, 2 and so on, whatever the seed. Later ones draw their
// programs' numbers from it.
CaseLister lister_of(const Theme& theme, Counts counts);

}  // namespace cts::programs

// Makes a failing program as plain as it can be while it still fails in the same way.
#pragma once

#include <functional>

#include "cts/runner/outcome.hpp"
#include "topics/programs/generator/program.hpp"

namespace cts::programs {

struct Failure {
  Program program;
  Outcome outcome;
};

// Compiles and runs programs, many at once.
using Trial = std::function<std::vector<Outcome>(const std::vector<Program>&)>;

// No single step makes the result plainer and keeps its kind of failure.
Failure shrink(Failure failure, const Dialect& dialect, const Trial& trial);

// The shrunk programs of a run, so that a cause is shrunk once however many programs have it.
class Causes {
 public:
  // A known cause counts only if the program passes without it. Otherwise there is another.
  Failure cause_of(Failure failure, const Dialect& dialect, const Trial& trial);

 private:
  std::vector<Failure> known_;
};

}  // namespace cts::programs

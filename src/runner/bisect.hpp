// --bisect: exit codes as `git bisect run` reads them.
#pragma once

#include "verdict.hpp"

namespace cts {

void note_for_git_bisect(const CaseResult& result);

// The code itself without --bisect. With it, 1 takes a case that was built and went wrong.
int for_git_bisect(int exit_code);

}  // namespace cts

// What the verdicts of one process make of its last line and its exit code.
#pragma once

#include <string>

#include "runner/records/tally.hpp"
#include "runner/tests/selection.hpp"

namespace cts {

// ctest shows this as a skip. The scripts have no such code.
inline constexpr int exit_skipped = 4;

struct Gate {
  std::string text;
  int exit_code;
  bool blames_commit = false;  // a case was built, and went wrong

  [[nodiscard]] int code_for_git_bisect() const;
};

// `unended` tests did not get to their last case.
Gate gate_of(const Tally& tally, const Selection& selection, const Options& options,
             std::size_t unended);

}  // namespace cts

// Cases that run where the vendor promises no result.
#pragma once

#include "cts/catalog/support.hpp"
#include "cts/runner/outcome.hpp"

namespace cts::values {

// Where nothing is promised, wrong values make a skip. A stray write or a crash still fails.
inline Outcome as_far_as_promised(Outcome outcome, const Support& support) {
  if (support.kind != Support::Kind::note) return outcome;
  if (outcome.status == Outcome::Status::pass) {
    return passed(outcome.operations, Reason::not_gated_right,
                  "not required to work, but the results were right: " + support.message);
  }
  const bool wrong_values =
      outcome.status == Outcome::Status::fail &&
      (outcome.kind == FailureKind::wrong_final || outcome.kind == FailureKind::wrong_return);
  if (!wrong_values) return outcome;
  return skipped(Reason::not_gated_wrong, "not required to work, and the results were wrong: " +
                                              support.message + '\n' + outcome.message);
}

}  // namespace cts::values

#include "verdicts.hpp"

#include "cts/text.hpp"

namespace cts::litmus {

Outcome forbidden_outcome(std::string_view by_whom, std::string_view outcome, std::uint64_t count,
                          std::uint64_t instances) {
  return failed(FailureKind::forbidden_outcome,
                concat(by_whom, " forbids the outcome ", outcome, "\n", count, " of ", instances,
                       " instances ended in it"));
}

Outcome never_met() {
  return skipped(Reason::never_met,
                 "the parties never met\nThe threads never ran at the same time, or no reader "
                 "saw its flag, so nothing was tested.");
}

Outcome passed_beside_control(std::uint64_t instances, bool control_failed) {
  if (control_failed) return passed(instances);
  return passed(instances, Reason::unconfirmed,
                "unconfirmed: the control never failed, so this case might miss a bug");
}

Progress progress_of(const Outcome& outcome) {
  if (outcome.reason == Reason::never_met) return Progress::tested_nothing;
  return outcome.reason == Reason::unconfirmed ? Progress::unconfirmed : Progress::settled;
}

}  // namespace cts::litmus

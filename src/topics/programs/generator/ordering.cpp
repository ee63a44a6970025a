#include "ordering.hpp"

#include "cts/text.hpp"

namespace cts::programs {

Outcome judge_parties(const Array& results, const Array& rights, unsigned parties,
                      const Expectation& expectation) {
  const std::size_t per_instance = std::size_t{parties} * lanes_per_party;
  std::uint64_t operations = 0;
  for (std::size_t first = 0; first < results.size(); first += per_instance) {
    bool all_met = true;
    for (std::size_t i = 0; i < per_instance; ++i) all_met &= results.get(first + i) != gave_up;
    if (!all_met) continue;
    for (std::size_t i = 0; i < per_instance; ++i) {
      const Bits seen = results.get(first + i);
      const Bits right = rights.get(first + i);
      operations += right != left_no_result ? 1 : 0;
      if (seen == right) continue;
      const std::string who = concat("lane ", i % lanes_per_party, " of participant ",
                                     i / lanes_per_party, " in instance ", first / per_instance);
      if (seen == left_no_result) return failed(FailureKind::nothing_ran, who + " left no result");
      if (right == left_no_result) return failed(FailureKind::stray_write, who + " left a result");
      return failed(FailureKind::forbidden_outcome,
                    concat(who, " read ", expectation.what, " 0x", std::hex, seen - took_part,
                           seen == expectation.stale ? " (stale)" : "", " in place of 0x",
                           right - took_part));
    }
    if (!expectation.other_fault) continue;
    const std::string fault = expectation.other_fault(first / per_instance);
    if (!fault.empty()) return failed(FailureKind::forbidden_outcome, fault);
  }
  if (operations != 0) return passed(operations);
  return skipped(Reason::never_met,
                 "in every instance a thread timed out waiting for another, so nothing was tested");
}

}  // namespace cts::programs

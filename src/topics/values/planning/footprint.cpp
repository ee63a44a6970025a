#include <algorithm>

#include "cts/text.hpp"
#include "semantics.hpp"
#include "topics/values/oracle/checks.hpp"

namespace cts::values {
namespace {

std::optional<Outcome> check_signatures(const Layout& layout, const Observation& seen) {
  for (unsigned participant = 0; participant < layout.participants; ++participant) {
    const Slot base = layout.slot_at({participant, 0, 0});
    for (Slot slot = layout.rounds * layout.threads(); slot < layout.slots_each(); ++slot) {
      if (seen.results[base + slot].value == slot) continue;
      return failed(FailureKind::nothing_ran,
                    describe_slot(layout, base + slot) + " left no sign of having run to its end");
    }
  }
  return std::nullopt;
}

std::optional<Outcome> check_result_slots(const Plan& plan, const Observation& seen) {
  const Layout& layout = plan.layout;
  const Bits unused_bits = ~(~Bits{0} >> (64 - 8 * info(plan.kernel.type).bytes()));
  const Bits largest_flag = info(plan.kernel.api).returns_flag() ? 1 : 0;
  for (unsigned participant = 0; participant < layout.participants; ++participant) {
    const Slot end = layout.slot_at({participant, layout.rounds, 0});
    for (Slot slot = layout.slot_at({participant, 0, 0}); slot < end; ++slot) {
      const Result& result = seen.results[slot];
      const bool records = records_result(plan.kernel, plan.steps[slot]);
      if (records ? (result.value & unused_bits) == 0 && result.flag <= largest_flag
                  : result == untouched_result) {
        continue;
      }
      const std::string lane = describe_slot(layout, slot);
      if (result == untouched_result) {
        return failed(FailureKind::wrong_return, lane + " was active and recorded no result");
      }
      return failed(records ? FailureKind::wrong_return : FailureKind::stray_write,
                    concat(lane, records ? " recorded an impossible result" : " has no result",
                           ": its slot holds 0x", std::hex, result.value, ", 0x", result.flag));
    }
  }
  return std::nullopt;
}

std::optional<Outcome> check_guards(const Plan& plan, const Observation& seen) {
  Image allowed = plan.image;
  const Type type = plan.kernel.type;
  for (const Cell& cell : plan.cells) {
    const CellView view{plan, seen, cell};
    if (view.members.empty() && view.final != cell.initial) {
      return failed(FailureKind::stray_write, view.describe_cell() + " has no active lane, and " +
                                                  "ended on " + view.describe(view.final));
    }
    write_cell(allowed, cell, type, view.final);
  }
  if (allowed == seen.image) return std::nullopt;
  const auto [expected, observed] = std::ranges::mismatch(allowed, seen.image);
  return failed(FailureKind::stray_write,
                concat("the guard byte at offset ", expected - allowed.begin(), " changed from 0x",
                       std::hex, +*expected, " to 0x", +*observed));
}

}  // namespace

std::optional<Outcome> check_footprint(const Plan& plan, const Observation& seen) {
  if (seen.results.size() != plan.steps.size() || seen.image.size() != plan.image.size()) {
    return failed(FailureKind::nothing_ran, "the launch gave no observation");
  }
  if (auto failure = check_signatures(plan.layout, seen)) return failure;
  if (auto failure = check_result_slots(plan, seen)) return failure;
  return check_guards(plan, seen);
}

}  // namespace cts::values

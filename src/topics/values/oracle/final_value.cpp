// What a cell may end on, as far as the plan alone can tell.
#include <algorithm>

#include "checks.hpp"
#include "topics/values/planning/semantics.hpp"

namespace cts::values {
namespace {

Complaint ended_on(const CellView& view, const std::string& expectation) {
  return view.describe_cell() + " ended on " + view.describe(view.final) + "; expected " +
         expectation;
}

bool order_is_immaterial(const CellView& view) {
  const Operation operation = info(view.plan.kernel.api).operation;
  if (info(operation).commutes) return true;
  if (view.plan.kernel.weak) return false;
  if (is_private(view)) return true;
  const auto matches_first = [&](Slot slot) {
    return view.plan.steps[slot].operand == view.plan.steps[view.members.front()].operand;
  };
  return info(operation).computes() && std::ranges::all_of(view.members, matches_first);
}

Complaint check_fold(const CellView& view) {
  Bits expected = view.cell.initial;
  for (const Slot slot : view.members) {
    expected = value_after(view.plan.kernel, view.plan.steps[slot], expected);
  }
  if (view.final == expected) return std::nullopt;
  return ended_on(view, view.describe(expected));
}

Complaint check_last_write(const CellView& view) {
  const Plan& plan = view.plan;
  const bool always_writes = !info(plan.kernel.api).is_load_or_store();
  const auto writes = [&](Slot slot) {
    return always_writes || (plan.steps[slot].flags & Step::stores) != 0;
  };
  if (std::ranges::none_of(view.members, writes)) return check_fold(view);
  for (std::size_t index = view.members.size(); index-- > 0;) {
    const Slot slot = view.members[index];
    if (!writes(slot) || plan.steps[slot].operand != view.final) continue;
    const auto overwrites = [&](Slot later) {
      return writes(later) && same_thread(plan.layout, slot, later);
    };
    if (std::ranges::none_of(view.members.subspan(index + 1), overwrites)) return std::nullopt;
  }
  return ended_on(view, "the value that one of the threads wrote last");
}

// The plan lets at most one compare-exchange succeed where the results are discarded.
Complaint check_only_hit(const CellView& view) {
  bool has_hit = false;
  for (const Slot slot : view.members) {
    const Step& step = view.plan.steps[slot];
    if (step.expected != view.cell.initial) continue;
    if (step.operand == view.final) return std::nullopt;
    has_hit = true;
  }
  if (view.final == view.cell.initial && (!has_hit || view.plan.kernel.weak)) return std::nullopt;
  return ended_on(view, has_hit ? "the operand of a thread that expected the initial value"
                                : "no change, since no thread expected the initial value");
}

}  // namespace

bool same_thread(const Layout& layout, Slot first, Slot second) {
  return first % layout.threads() == second % layout.threads() &&
         first / layout.slots_each() == second / layout.slots_each();
}

bool is_private(const CellView& view) {
  return std::ranges::all_of(view.members, [&](Slot slot) {
    return same_thread(view.plan.layout, view.members.front(), slot);
  });
}

Complaint check_final_value(const CellView& view) {
  if (order_is_immaterial(view)) return check_fold(view);
  const Operation operation = info(view.plan.kernel.api).operation;
  const bool always_replaces =
      !info(operation).computes() && operation != Operation::compare_exchange;
  if (always_replaces) return check_last_write(view);
  if (!view.plan.kernel.discards) return std::nullopt;  // the returned values will tell
  if (operation == Operation::compare_exchange) return check_only_hit(view);
  return "the plan for " + view.describe_cell() + " has no ending that can be checked";
}

}  // namespace cts::values

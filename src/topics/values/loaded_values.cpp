// A load returns a whole value that was stored, and one that its own thread has not overwritten.
#include <algorithm>
#include <unordered_map>

#include "checks.hpp"

namespace cts::values {

Complaint check_loaded_values(const CellView& view) {
  const Plan& plan = view.plan;
  const auto is_store = [&](Slot slot) { return (plan.steps[slot].flags & Step::stores) != 0; };
  std::vector<std::pair<Bits, Slot>> stores;
  for (const Slot slot : view.members) {
    if (is_store(slot)) stores.emplace_back(plan.steps[slot].operand, slot);
  }
  std::ranges::sort(stores);

  struct History {
    Bits value;            // what the thread would load if it were alone
    bool was_overwritten;  // the thread has since loaded another thread's value
  };
  std::unordered_map<Slot, History> threads;
  threads.reserve(view.members.size());
  for (const Slot slot : view.members) {
    const Position position = plan.layout.position_of(slot);
    const Slot thread = plan.layout.slot_at({position.participant, 0, position.thread});
    History& own = threads.try_emplace(thread, view.cell.initial, false).first->second;
    if (is_store(slot)) {
      own = {plan.steps[slot].operand, false};
      continue;
    }
    const Bits loaded = view.seen.results[slot].value;
    if (loaded == own.value && !own.was_overwritten) continue;
    const auto writers =
        std::ranges::equal_range(stores, loaded, {}, &std::pair<Bits, Slot>::first);
    const auto is_foreign = [&](const auto& store) {
      return !same_thread(plan.layout, store.second, slot);
    };
    if (std::ranges::any_of(writers, is_foreign)) {
      own.was_overwritten = true;
    } else if (writers.empty() && loaded != view.cell.initial) {
      return view.blame(slot, ", which nobody stored: it is torn, or from elsewhere");
    } else {
      return view.blame(slot, ", which is out of order with this thread's own loads and stores");
    }
  }
  return std::nullopt;
}

}  // namespace cts::values

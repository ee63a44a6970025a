// A load returns a whole value that was stored, and one that its own thread has not overwritten.
#include "checks.hpp"
#include "numbering.hpp"

namespace cts::values {
namespace {

// In place of the one thread that stored a value.
constexpr std::uint32_t nobody = ~0U;
constexpr std::uint32_t several = nobody - 1;

struct History {
  Bits value;            // what the thread would load if it were alone
  bool was_overwritten;  // the thread has since loaded another thread's value
};

}  // namespace

Complaint check_loaded_values(const CellView& view) {
  const Plan& plan = view.plan;
  const std::size_t count = view.members.size();
  const auto is_store = [&](Slot slot) { return (plan.steps[slot].flags & Step::stores) != 0; };
  Numbering threads;
  Numbering values;
  threads.reset(count);
  values.reset(count);
  std::vector<std::uint32_t> thread_of(count);
  std::vector<std::uint32_t> writer_of(count, nobody);
  for (std::size_t member = 0; member < count; ++member) {
    const Slot slot = view.members[member];
    const Position position = plan.layout.position_of(slot);
    thread_of[member] = threads.of(plan.layout.slot_at({position.participant, 0, position.thread}));
    if (!is_store(slot)) continue;
    std::uint32_t& writer = writer_of[values.of(plan.steps[slot].operand)];
    writer = writer == nobody || writer == thread_of[member] ? thread_of[member] : several;
  }

  std::vector<History> histories(count, {view.cell.initial, false});
  for (std::size_t member = 0; member < count; ++member) {
    const Slot slot = view.members[member];
    History& own = histories[thread_of[member]];
    if (is_store(slot)) {
      own = {plan.steps[slot].operand, false};
      continue;
    }
    const Bits loaded = view.seen.results[slot].value;
    if (loaded == own.value && !own.was_overwritten) continue;
    const std::uint32_t writer = writer_of[values.of(loaded)];
    if (writer != nobody && writer != thread_of[member]) {
      own.was_overwritten = true;
    } else if (writer == nobody && loaded != view.cell.initial) {
      return view.blame(slot, ", which nobody stored: it is torn, or from elsewhere");
    } else {
      return view.blame(slot, ", which is out of order with this thread's own loads and stores");
    }
  }
  return std::nullopt;
}

}  // namespace cts::values

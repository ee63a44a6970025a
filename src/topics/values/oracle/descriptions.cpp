// How a failure names its cell, lane and values.
#include "checks.hpp"
#include "cts/catalog/numbers.hpp"
#include "cts/text.hpp"
#include "topics/values/planning/semantics.hpp"

namespace cts::values {

std::string describe_slot(const Layout& layout, Slot slot) {
  const auto [participant, round, thread] = layout.position_of(slot);
  const unsigned in_block = thread % layout.block_size;
  return concat(layout.participants > 1 ? concat("participant ", participant, ", ") : "", "block ",
                thread / layout.block_size, ", wave ", in_block / layout.wave_size, ", lane ",
                in_block % layout.wave_size,
                round < layout.rounds ? concat(", round ", round) : "");
}

std::string CellView::describe(Bits value) const {
  const TypeInfo& type = info(plan.kernel.type);
  if (type.elements == 1) return cts::describe(type.format, value);
  return concat('{', cts::describe(type.format, element_of(type.format, value, 0)), ", ",
                cts::describe(type.format, element_of(type.format, value, 1)), '}');
}

std::string CellView::describe_cell() const {
  return concat("cell ", &cell - plan.cells.data(), " (", cell.in_shared ? "shared" : "global",
                ", offset ", cell.offset, ", ", members.size(),
                members.size() == 1 ? " operation" : " operations", ", initially ",
                describe(cell.initial), ')');
}

std::string CellView::describe_step(Slot slot) const {
  const ApiInfo& api = info(plan.kernel.api);
  const Step& step = plan.steps[slot];
  std::string text = describe_slot(plan.layout, slot) + ": ";
  if (api.is_load_or_store() && (step.flags & Step::stores) == 0) {
    text += "load";
  } else {
    text += concat(api.is_load_or_store() ? "store" : info(api.operation).name, " with ",
                   describe(step.operand));
  }
  if (api.operation == Operation::compare_exchange) {
    text += ", expecting " + describe(step.expected) + ',';
  }
  if (!records_result(plan.kernel, step)) return text;
  const Result& result = seen.results[slot];
  text += " returned " + describe(result.value);
  if (api.returns_flag()) text += result.flag != 0 ? " and true" : " and false";
  return text;
}

std::string CellView::blame(Slot slot, const std::string& why) const {
  return concat(describe_cell(), ", ", describe_step(slot), why);
}

}  // namespace cts::values

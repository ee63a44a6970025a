// The op_fetch builtins return the new value. The trail needs the old one.
#include <algorithm>
#include <bit>
#include <utility>

#include "checks.hpp"
#include "cts/catalog/numbers.hpp"
#include "topics/values/planning/semantics.hpp"

namespace cts::values {
namespace {

std::optional<Operation> inverse_of(Operation operation) {
  switch (operation) {
    case Operation::add: return Operation::sub;
    case Operation::sub: return Operation::add;
    case Operation::bit_xor: return Operation::bit_xor;
    default: return std::nullopt;
  }
}

// Orders values by when the cell can first hold them.
Bits lateness(const CellView& view, Bits value) {
  const KernelSpec& kernel = view.plan.kernel;
  switch (info(kernel.api).operation) {
    case Operation::bit_and: return std::popcount(~value);
    case Operation::bit_or: return std::popcount(value);
    case Operation::min: return ~rank_of(info(kernel.type).format, value);
    case Operation::max: return rank_of(info(kernel.type).format, value);
    default:  // nand with one operand alternates between two values
      return value != value_after(kernel, view.plan.steps[view.members.front()], view.cell.initial);
  }
}

}  // namespace

std::vector<Bits> infer_old_values(const CellView& view) {
  const KernelSpec& kernel = view.plan.kernel;
  const auto step = [&](std::size_t index) { return view.plan.steps[view.members[index]]; };
  const auto returned = [&](std::size_t index) {
    return view.seen.results[view.members[index]].value;
  };
  const Operation operation = info(kernel.api).operation;
  const std::optional<Operation> inverse = inverse_of(operation);

  // Without an inverse, an operation that did not bring the cell to a value for the first time
  // found what one more application of itself would leave.
  std::vector<Bits> olds(view.members.size());
  for (std::size_t index = 0; index < olds.size(); ++index) {
    olds[index] = info(inverse.value_or(operation))
                      .reference(info(kernel.type).format, returned(index), step(index).operand, 0);
  }
  if (inverse) return olds;

  std::vector<std::pair<Bits, std::size_t>> by_lateness;
  by_lateness.reserve(olds.size());
  for (std::size_t index = 0; index < olds.size(); ++index) {
    by_lateness.emplace_back(lateness(view, returned(index)), index);
  }
  std::ranges::sort(by_lateness);
  Bits latest = view.cell.initial;
  for (const auto& [unused, index] : by_lateness) {
    if (returned(index) == latest) continue;
    if (value_after(kernel, step(index), latest) != returned(index)) continue;
    olds[index] = std::exchange(latest, returned(index));
  }
  return olds;
}

}  // namespace cts::values

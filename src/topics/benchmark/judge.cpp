// In a serial order each value left is the next one found, so a cell's balances add up to the
// difference of its last and first fingerprints. The check takes no longer for more rounds.
#include <algorithm>

#include "cts/catalog/numbers.hpp"
#include "cts/text.hpp"
#include "plan.hpp"

namespace cts::benchmark {
namespace {

std::string locate(std::size_t thread) {
  return concat("block ", thread / block_size, ", thread ", thread % block_size);
}

struct CellView {
  Operation operation;
  Format format;
  unsigned rounds;
  std::span<const Task> tasks;
  std::span<const Report> reports;

  Bits initial() const { return tasks.front().initial; }
  Bits final() const { return reports.front().final; }
};

bool is_min_or_max(const CellView& cell) {
  return info(cell.operation).kind == OperationInfo::min_max;
}

Bits last_operand(const CellView& cell, const Task& task) {
  return (task.operand + (cell.rounds - 1) * task.stride) & cell.format.mask();
}

// One operand that does what all of a thread's do to a sum, minimum or maximum.
Bits net_operand(const CellView& cell, const Task& task) {
  if (is_min_or_max(cell)) return last_operand(cell, task);
  const Bits rounds = cell.rounds;
  if (cell.format.is_float()) return rounds % 2 == 1 ? task.operand : 0;
  return (rounds * task.operand + rounds * (rounds - 1) / 2 * task.stride) & cell.format.mask();
}

// The balance would also hold after too few rounds, which would flatter the time.
bool ends_on_the_fold(const CellView& cell) {
  Bits value = cell.initial();
  for (const Task& task : cell.tasks) {
    const Bits operand = net_operand(cell, task);
    if (operand != 0 || is_min_or_max(cell))
      value = info(cell.operation).reference(cell.format, value, operand, 0);
  }
  return value == cell.final();
}

const char* wrong_ending(const CellView& cell) {
  const auto agrees = [&](const Report& report) { return report.final == cell.final(); };
  if (!std::ranges::all_of(cell.reports, agrees)) return "but not for all of its threads";
  const auto stored_last = [&](const Task& task) {
    return last_operand(cell, task) == cell.final();
  };
  const bool changed = cell.final() != cell.initial();
  switch (cell.operation) {
    case Operation::load: return changed ? "though it was only loaded" : nullptr;
    case Operation::store:
    case Operation::exchange:
      return std::ranges::any_of(cell.tasks, stored_last) ? nullptr : "which no thread wrote last";
    case Operation::compare_exchange: return changed ? nullptr : "though a thread expected that";
    case Operation::add:
    case Operation::sub:
    case Operation::min:
    case Operation::max: return ends_on_the_fold(cell) ? nullptr : "which its operands do not give";
    default: return nullptr;
  }
}

bool is_balanced(const CellView& cell) {
  Bits balance = 0;
  for (const Report& report : cell.reports) balance += report.balance;
  if (cell.operation == Operation::store) return balance == 0;
  if (cell.operation == Operation::load) {
    return balance == fingerprint(cell.initial()) * cell.rounds * cell.tasks.size();
  }
  return balance == fingerprint(cell.final()) - fingerprint(cell.initial());
}

}  // namespace

Outcome judge(const Plan& plan, unsigned rounds, std::span<const Report> reports) {
  const auto idle = std::ranges::find(reports, untouched_word, &Report::balance);
  if (idle != reports.end()) {
    return failed(FailureKind::nothing_ran,
                  locate(idle - reports.begin()) + " left no sign of having run to its end");
  }
  for (std::size_t first = 0; first < plan.tasks.size(); first += plan.rivals) {
    const CellView cell{info(plan.kernel.api).operation, info(plan.kernel.type).format, rounds,
                        std::span(plan.tasks).subspan(first, plan.rivals),
                        reports.subspan(first, plan.rivals)};
    const char* const ending = wrong_ending(cell);
    if (ending == nullptr && is_balanced(cell)) continue;
    return failed(
        ending != nullptr ? FailureKind::wrong_final : FailureKind::wrong_return,
        concat("the cell of ", locate(first), " went from ", describe(cell.format, cell.initial()),
               " to ", describe(cell.format, cell.final()), " in ", rounds, " rounds, ",
               ending != nullptr ? ending : "which the returned values do not lead to"));
  }
  return passed(std::uint64_t{rounds} * plan.tasks.size());
}

}  // namespace cts::benchmark

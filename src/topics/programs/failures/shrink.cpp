#include "shrink.hpp"

#include <cctype>
#include <optional>

#include "cts/text.hpp"
#include "cts/words.hpp"

namespace cts::programs {
namespace {

// The instruction that a back end gave up on, with its type: "i16,ch = AtomicSwap". Empty if the
// failure names none.
std::string instruction_in(const Outcome& failure) {
  const Text message = between(failure.message, "error in backend: ", "\n");
  const std::size_t sign = message.find(" = ");
  if (failure.kind != FailureKind::compiler_crash || sign == message.npos) return {};
  const Text type = split(message.substr(0, sign), " :").back();
  for (const Text word : split(message.substr(sign + 3), " <")) {
    // Flags such as nsw come before the opcode.
    if (std::isupper(word.front()) != 0) return concat(type, " = ", word);
  }
  return {};
}

bool fails_alike(const Outcome& outcome, const Failure& failure) {
  return outcome.status == Outcome::Status::fail && outcome.kind == failure.outcome.kind &&
         instruction_in(outcome) == instruction_in(failure.outcome);
}

Program with_plainest(Program program, std::span<const std::size_t> axes, const Dialect& dialect) {
  const std::vector<Axis> all = axes_of(program);
  for (const std::size_t axis : axes) *all[axis].row = 0;
  return fitted(program, dialect);
}

std::vector<std::size_t> unplain_axes(Program program) {
  const std::vector<Axis> all = axes_of(program);
  std::vector<std::size_t> axes;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (*all[i].row != 0) axes.push_back(i);
  }
  return axes;
}

std::vector<Program> smaller_than(const Program& program, const Dialect& dialect) {
  std::vector<Program> programs;
  for (const Program& each : info(program.kind).smaller(program)) {
    const Program valid = fitted(each, dialect);
    if (valid != program && std::ranges::count(programs, valid) == 0) programs.push_back(valid);
  }
  const auto size = [](const Program& each) { return each.flow.statements().size(); };
  std::ranges::stable_sort(programs, {}, size);
  return programs;
}

// The first that fails alike.
std::optional<Failure> first_of(const std::vector<Program>& programs, const Failure& failure,
                                const Trial& trial) {
  const std::vector<Outcome> outcomes = trial(programs);
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    if (fails_alike(outcomes[i], failure)) return Failure{programs[i], outcomes[i]};
  }
  return std::nullopt;
}

bool has_traits_of(Program program, Program cause) {
  // Two flows cannot be compared by their axes.
  if (program.kind != cause.kind || cause.flow != Flow::straight()) return false;
  const std::vector<Axis> its = axes_of(program);
  const std::vector<Axis> needed = axes_of(cause);
  return std::ranges::all_of(unplain_axes(cause),
                             [&](std::size_t axis) { return *its[axis].row == *needed[axis].row; });
}

}  // namespace

Failure shrink(Failure failure, const Dialect& dialect, const Trial& trial) {
  // The flow seldom matters to a context, and is slow to take apart.
  if (failure.program.kind == Kind::context && failure.program.flow != Flow::straight()) {
    Program straight = failure.program;
    straight.flow = Flow::straight();
    failure = first_of({straight}, failure, trial).value_or(failure);
  }
  for (;;) {
    while (auto smaller = first_of(smaller_than(failure.program, dialect), failure, trial)) {
      failure = *smaller;
    }
    std::vector<std::size_t> axes;
    std::vector<Program> programs;
    for (const std::size_t axis : unplain_axes(failure.program)) {
      const Program plainer = with_plainest(failure.program, {&axis, 1}, dialect);
      if (plainer == failure.program) continue;
      axes.push_back(axis);
      programs.push_back(plainer);
    }
    const std::vector<Outcome> outcomes = trial(programs);
    std::vector<std::size_t> needless;
    std::optional<Failure> next;
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
      if (!fails_alike(outcomes[i], failure)) continue;
      needless.push_back(axes[i]);
      if (!next) next = {programs[i], outcomes[i]};
    }
    if (!next) return failure;
    // What can go one at a time can mostly go all at once.
    for (std::size_t count = needless.size(); count > 1; count /= 2) {
      const Program plainer = with_plainest(failure.program, {needless.data(), count}, dialect);
      if (auto found = first_of({plainer}, failure, trial)) {
        next = found;
        break;
      }
    }
    failure = *next;
  }
}

Failure Causes::cause_of(Failure failure, const Dialect& dialect, const Trial& trial) {
  for (const Failure& known : known_) {
    if (!fails_alike(known.outcome, failure)) continue;
    if (!instruction_in(failure.outcome).empty()) return known;
    if (!has_traits_of(failure.program, known.program)) continue;
    const Program rest = with_plainest(failure.program, unplain_axes(known.program), dialect);
    if (rest == failure.program) return known;
    const std::optional<Failure> other = first_of({rest}, failure, trial);
    if (!other) return known;
    failure = *other;
  }
  return known_.emplace_back(shrink(failure, dialect, trial));
}

}  // namespace cts::programs

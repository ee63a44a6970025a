#include "judge.hpp"

#include <algorithm>
#include <iomanip>
#include <numeric>

#include "cts/text.hpp"
#include "topics/litmus/verdicts.hpp"

namespace cts::litmus::lisa {
namespace {

using Filter = std::function<bool(const State&)>;

// The first of the states that were seen and are forbidden.
std::optional<Outcome> violation(const Program& program, const Histogram& seen,
                                 const Filter& is_forbidden, std::string_view by_whom) {
  for (const auto& [state, count] : seen.counts) {
    if (is_forbidden(state)) {
      return forbidden_outcome(by_whom, program.text_of(state), count, seen.instances);
    }
  }
  return std::nullopt;
}

// Whether each value could be right by itself, so that only their order is wrong.
bool has_only_written_values(const Histogram& seen, const Outcomes& outcomes) {
  for (const auto& [state, count] : seen.counts) {
    for (std::size_t i = 0; i < state.size(); ++i) {
      const auto agrees = [&, value = state[i]](const State& other) { return other[i] == value; };
      if (std::ranges::none_of(outcomes.allowed, agrees) &&
          std::ranges::none_of(outcomes.weak, agrees)) {
        return false;
      }
    }
  }
  return true;
}

Outcome verdict_on(const Generated& generated, const Program& program, const Histogram& test,
                   const Histogram& control) {
  const Outcomes& outcomes = *generated.outcomes;
  for (const Histogram* const each : {&test, &control}) {
    if (auto failure = each->malfunction()) return *failure;
  }
  const Filter is_forbidden = [&](const State& state) { return !outcomes.allowed.contains(state); };
  const Filter is_beyond_control = [&](const State& state) {
    return is_forbidden(state) && !outcomes.weak.contains(state);
  };
  if (auto failure = violation(program, test, is_forbidden, "the memory model")) {
    failure->message += '\n' + generated.text();
    if (has_only_written_values(test, outcomes)) failure->explanation = weak_outcome;
    return *failure;
  }
  // A control with an access that is not atomic has a data race, and may do anything.
  const bool is_defined =
      *generated.parameters.find("payload") == "atomic" && program.locations.size() > 1;
  if (auto failure = is_defined ? violation(program, control, is_beyond_control,
                                            "even in the control, the memory model")
                                : std::nullopt) {
    failure->message += '\n' + generated.control.text();
    if (has_only_written_values(control, outcomes)) failure->explanation = weak_outcome;
    return *failure;
  }
  if (!test.has_met_without_branch) return never_met();
  return passed_beside_control(test.instances,
                               violation(program, control, is_forbidden, "").has_value());
}

}  // namespace

// A weak outcome has a row even where neither showed it.
Outcome judge_generated(const Generated& generated, const Program& program, const Histogram& test,
                        const Histogram& control) {
  std::map<State, HistogramRow> rows;
  for (const State& state : generated.outcomes->weak) rows[state];
  for (const auto& [state, count] : test.counts) rows[state].count = count;
  for (const auto& [state, count] : control.counts) rows[state].control = count;
  Outcome outcome = verdict_on(generated, program, test, control);
  for (const auto& [state, row] : rows) {
    outcome.histogram.push_back({program.text_of(state), row.count, row.control,
                                 !generated.outcomes->allowed.contains(state)});
  }
  return outcome;
}

Outcome judge_own(const Program& program, const Histogram& seen,
                  const std::optional<ModelVerdict>& model) {
  if (auto failure = seen.malfunction()) return *failure;
  const Condition& condition = program.condition;
  const bool model_judges = model && model->undefined_by.empty();
  const std::string why_not =
      !model ? "herd7 is not on PATH" : "the test is undefined (" + model->undefined_by + ')';
  const Filter against_model = [&](const State& state) {
    return model_judges && !model->allowed.contains(state);
  };
  if (auto failure = violation(program, seen, against_model, "the memory model")) return *failure;
  const Filter against_condition = [&](const State& state) { return condition.forbids(state); };
  if (auto failure = violation(program, seen, against_condition, "the test's condition")) {
    failure->message += model_judges
                            ? "\nThe memory model allows it, so the condition asks too much."
                            : concat("\nThe memory model did not judge it: ", why_not, '.');
    return *failure;
  }
  if (!seen.has_met) return never_met();
  if (model_judges) return passed(seen.instances);
  const bool condition_judges =
      condition.holds && condition.quantifier != Condition::Quantifier::exists;
  return passed(seen.instances, Reason::without_model,
                concat(condition_judges ? "only its condition judged it" : "nothing judged it",
                       ", because ", why_not));
}

std::string as_litmus7_prints(const Program& program, const Histogram& seen, double seconds) {
  using enum Condition::Quantifier;
  const Condition& condition = program.condition;
  const auto holds = [&](const State& state) { return !condition.holds || condition.holds(state); };
  // Registers come first, and then locations, each in the order of their names.
  std::vector<std::size_t> order(program.observed.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) {
    return std::pair(!program.observed[i].is_register, program.observed[i].name);
  });
  std::string rows;
  std::uint64_t holding = 0;
  for (const auto& [state, count] : seen.counts) {
    if (holds(state)) holding += count;
    const bool is_marked = holds(state) != (condition.quantifier == forall);
    rows += concat(std::left, std::setw(6), count, is_marked ? "*>" : ":>");
    for (const std::size_t i : order) {
      const Observed& place = program.observed[i];
      rows += concat(place.is_register ? place.name : '[' + place.name + ']', '=', state[i],
                     i == order.back() ? ";\n" : "; ");
    }
  }
  const std::uint64_t failing = seen.instances - holding;
  const bool is_negated = condition.quantifier == not_exists;
  const bool is_ok =
      condition.quantifier == exists ? holding > 0 : (is_negated ? holding : failing) == 0;
  const char* const kinds[] = {"Allowed", "Forbidden", "Required"};
  return concat("Test ", program.name, ' ', kinds[static_cast<int>(condition.quantifier)],
                "\nHistogram (", seen.counts.size(), " states)\n", rows, is_ok ? "Ok" : "No",
                "\n\nWitnesses\nPositive: ", is_negated ? failing : holding,
                ", Negative: ", is_negated ? holding : failing, "\nCondition ", condition.text,
                is_ok ? " is validated" : " is NOT validated", "\nObservation ", program.name,
                holding == 0   ? " Never "
                : failing == 0 ? " Always "
                               : " Sometimes ",
                holding, ' ', failing, "\nTime ", program.name, ' ', std::fixed,
                std::setprecision(2), seconds, '\n');
}

}  // namespace cts::litmus::lisa

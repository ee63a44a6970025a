#include "herd.hpp"

#include "cts/errors.hpp"
#include "cts/process.hpp"
#include "cts/text.hpp"
#include "cts/words.hpp"
#include "draft.hpp"
#include "tokens.hpp"

namespace cts::litmus::lisa {
namespace {

constexpr int not_found = 127;

// herd7 drops an execution that branches on a value other than 0 or 1, and it has one name space
// for the labels of all threads.
std::vector<std::string> instructions_of(const Thread& thread, std::size_t number) {
  std::string spare = "r99";
  while (thread.registers.contains(spare)) spare += '9';
  std::vector<std::string> texts;
  for (const Instruction& each : thread.instructions) {
    const std::string label = concat('L', number, '_', each.label);
    if (each.kind == Instruction::Kind::label) {
      texts.push_back(label + ':');
    } else if (each.kind != Instruction::Kind::branch) {
      texts.push_back(each.text);
    } else {
      texts.push_back(
          concat("mov ", spare, " (neq ", each.operands.empty() ? "1" : each.operands[0], " 0)"));
      texts.push_back(concat("b[] ", spare, ' ', label));
    }
  }
  return texts;
}

Draft draft_of(const Program& program) {
  Draft draft{.name = "test", .seats = program.arrangement().seats};
  for (const Location& location : program.locations) {
    draft.initial_values.push_back(concat(location.name, '=', location.initial));
    if (location.is_shared) draft.shared.push_back(location.name);
  }
  for (const Thread& thread : program.threads) {
    for (const auto& [name, value] : thread.registers) {
      draft.initial_values.push_back(concat(draft.threads.size(), ':', name, '=', value));
    }
    draft.threads.push_back(instructions_of(thread, draft.threads.size()));
  }
  for (const Observed& place : program.observed) draft.observed.push_back(place.name);
  return draft;
}

// "0:r0=1; [x]=2;". A value out of thin air is a symbol, and no machine gives one.
std::optional<State> state_in(std::string_view line, const Program& program) {
  const Words words = split(line, " []=;");
  State state;
  for (const Observed& place : program.observed) {
    std::size_t i = 0;
    while (words.at(i) != place.name) i += 2;
    if (!is_number(words.at(i + 1))) return std::nullopt;
    state.push_back(static_cast<int>(std::stoll(std::string(words[i + 1]))));
  }
  return state;
}

}  // namespace

std::optional<ModelVerdict> ask_herd(const Program& program, const std::string& folder,
                                     double seconds) {
  const Finished herd = run_process(
      {"herd7", "-bell", folder + "/hip.bell", "-cat", folder + "/hip.cat", "/dev/stdin"},
      draft_of(program).text(), Child::tool, seconds);
  if (herd.status == not_found) return std::nullopt;
  if (herd.missed_deadline) {
    throw MachineError(concat("herd7 did not finish in ", seconds, " s; raise --deadline"));
  }
  if (herd.status != 0 || !contains(herd.output, "\nObservation ")) {
    throw MachineError(concat("herd7 could not judge the test: ", trimmed(herd.errors)));
  }
  ModelVerdict verdict{.undefined_by = std::string(between(herd.output, "\nFlag ", "\n"))};
  for (const std::string_view line : split(herd.output, "\n")) {
    if (!line.ends_with(';')) continue;
    if (const std::optional<State> state = state_in(line, program)) verdict.allowed.insert(*state);
  }
  return verdict;
}

}  // namespace cts::litmus::lisa

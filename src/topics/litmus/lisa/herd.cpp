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

// herd7 takes some names, such as b, for keywords.
std::string location_name(unsigned index) { return concat("location", index); }

std::string name_of(const Observed& place) {
  return place.is_register ? place.name : location_name(place.index);
}

std::string spelled(const Instruction& each) {
  std::vector<std::string> operands = each.operands;
  if (each.combines()) operands.push_back(each.result);
  const std::string value =
      operands.size() == 2 ? concat('(', each.operation, ' ', operands[0], ' ', operands[1], ')')
      : operands.empty()   ? ""
                           : operands[0];
  const std::string mnemonic = each.text.substr(0, each.text.find(']') + 1);
  const std::string location = location_name(each.location);
  if (each.kind == Instruction::Kind::move) return concat("mov ", each.result, ' ', value);
  if (each.kind == Instruction::Kind::store) return concat(mnemonic, ' ', location, ' ', value);
  return each.result.empty() ? mnemonic
                             : concat(mnemonic, ' ', each.result, ' ', value, ' ', location);
}

// herd7 drops an execution that branches on a value other than 0 or 1, compares more than 32 bits,
// and has one name space for the labels of all threads.
std::vector<std::string> instructions_of(const Thread& thread, std::size_t number) {
  std::string spare = "r99";
  while (thread.registers.contains(spare)) spare += '9';
  std::vector<std::string> texts;
  const auto difference = [&](const std::string& left, const std::string& right) {
    texts.push_back(concat("mov ", spare, " (xor ", left, ' ', right, ')'));
    texts.push_back(concat("mov ", spare, " (and ", spare, ' ', ~0U, ')'));
    return spare;
  };
  for (Instruction each : thread.instructions) {
    const std::string label = concat('L', number, '_', each.label);
    if (each.operation == "eq" || each.operation == "neq") {
      each.operands = {difference(each.operands[0], each.operands[1]), "0"};
    }
    if (each.kind == Instruction::Kind::label) {
      texts.push_back(label + ':');
    } else if (each.kind != Instruction::Kind::branch) {
      texts.push_back(spelled(each));
    } else {
      const std::string value = difference(each.operands.empty() ? "1" : each.operands[0], "0");
      texts.push_back(concat("mov ", spare, " (neq ", value, " 0)"));
      texts.push_back(concat("b[] ", spare, ' ', label));
    }
  }
  return texts;
}

Draft draft_of(const Program& program) {
  Draft draft{.name = "test", .seats = program.arrangement().seats};
  for (unsigned index = 0; index < program.locations.size(); ++index) {
    const Location& location = program.locations[index];
    draft.initial_values.push_back(concat(location_name(index), '=', location.initial));
    if (location.is_shared) draft.shared.push_back(location_name(index));
  }
  for (const Thread& thread : program.threads) {
    for (const auto& [name, value] : thread.registers) {
      draft.initial_values.push_back(concat(draft.threads.size(), ':', name, '=', value));
    }
    draft.threads.push_back(instructions_of(thread, draft.threads.size()));
  }
  for (const Observed& place : program.observed) draft.observed.push_back(name_of(place));
  return draft;
}

// "0:r0=1; [x]=2;". A value out of thin air is a symbol, and no machine gives one.
std::optional<State> state_in(std::string_view line, const Program& program) {
  const Words words = split(line, " []=;");
  State state;
  for (const Observed& place : program.observed) {
    std::size_t i = 0;
    while (words.at(i) != name_of(place)) i += 2;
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

#include "families.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <span>

#include "cts/errors.hpp"
#include "cts/text.hpp"
#include "cts/words.hpp"

namespace cts::litmus::lisa {
namespace {

using Rest = std::span<const std::string_view>;

// Each value is one digit.
std::set<State> states_in(Rest words, const Outcomes& outcomes) {
  std::set<State> states;
  for (const std::string_view word : words) {
    if (word.size() != outcomes.observed.size()) throw BadInput("an outcome has the wrong length");
    State state;
    for (const char digit : word) state.push_back(digit - '0');
    states.insert(state);
  }
  return states;
}

std::vector<Seat> seats_for(std::string_view distances) {
  std::vector<Seat> seats(1);
  for (const std::string_view distance : split(distances, ",")) {
    Seat seat = seats.back();
    if (distance == "waves") ++seat.wave;
    if (distance == "blocks" || distance == "gpus") {
      seat = {seat.block + 1, 0, seat.is_outside || distance == "gpus"};
    }
    seats.push_back(seat);
  }
  return seats;
}

// NAME LEVEL KEY=VALUE...
Generated test_in(Rest words, const std::string& family, std::shared_ptr<const Outcomes> outcomes) {
  if (words.size() < 2 || !outcomes) throw BadInput("a test needs a name, a level and outcomes");
  const Level level = words[1] == "quick"      ? Level::quick
                      : words[1] == "standard" ? Level::standard
                                               : Level::full;
  Draft draft{.name = std::string(words[0]), .observed = outcomes->observed};
  Parameters parameters;
  parameters.add("litmus", family, draft.name);
  for (const std::string_view word : words.subspan(2)) {
    const std::string_view key = word.substr(0, word.find('='));
    const std::string_view value = between(word, "=", "");
    parameters.add(key, value);
    if (key == "parties") draft.seats = seats_for(value);
    if (key != "shared") continue;
    for (const std::string_view location : split(value, ",")) draft.shared.emplace_back(location);
  }
  return {parameters, level, draft, draft, std::move(outcomes)};
}

// The control has no fence there, a relaxed access for an ordered one, or a plain one for any
// other.
std::string weakened(std::string_view instruction) {
  if (instruction.starts_with('f')) return {};
  const std::string_view order = between(instruction, "[", ",]");
  if (has({"relaxed", "volatile", "av"}, order)) {
    return filled(instruction, {{between(instruction, "[", "]"), "plain"}});
  }
  return filled(instruction, {{order, "relaxed"}, {",av_none", ""}});
}

void add_thread(std::string_view line, Generated& generated) {
  std::vector<std::string>& test = generated.test.threads.emplace_back();
  std::vector<std::string>& control = generated.control.threads.emplace_back();
  for (const std::string_view piece : split(line, ";")) {
    const std::string_view text = trimmed(piece);
    const bool is_marked = text.starts_with('!');
    test.emplace_back(text.substr(is_marked ? 1 : 0));
    control.push_back(is_marked ? weakened(test.back()) : test.back());
  }
}

void read_family(const std::filesystem::path& path, std::vector<Generated>& tests) {
  std::ifstream file(path);
  const std::size_t earlier = tests.size();
  std::shared_ptr<Outcomes> outcomes;
  unsigned number = 0;
  for (std::string line; std::getline(file, line);) {
    ++number;
    const Words words = split(line, " \r");
    if (words.empty() || words[0] == "#") continue;
    const Rest rest = Rest(words).subspan(1);
    try {
      if (words[0] == "outcomes") {
        outcomes = std::make_shared<Outcomes>(Outcomes{{rest.begin(), rest.end()}});
      } else if (outcomes && (words[0] == "allowed" || words[0] == "weak")) {
        (words[0] == "weak" ? outcomes->weak : outcomes->allowed) = states_in(rest, *outcomes);
      } else if (words[0] == "test") {
        tests.push_back(test_in(rest, path.stem(), outcomes));
      } else if (line.starts_with(' ') && tests.size() > earlier) {
        add_thread(line, tests.back());
      } else {
        throw BadInput("this line is no part of a test");
      }
    } catch (const BadInput& error) {
      throw BadInput(concat(path.string(), ':', number, ": ", error.what()));
    }
  }
  if (tests.size() == earlier) throw BadInput(path.string() + " holds no tests");
}

}  // namespace

std::string Generated::text() const {
  Draft draft = test;
  for (const State& state : outcomes->weak) {
    draft.condition += draft.condition.empty() ? "~exists (" : " \\/\n         ";
    for (std::size_t i = 0; i < state.size(); ++i) {
      draft.condition += concat(i == 0 ? "" : " /\\ ", draft.observed[i], '=', state[i]);
    }
  }
  draft.condition += ')';
  return draft.text();
}

std::vector<Generated> read_families(const std::string& folder) {
  std::error_code missing;
  std::set<std::filesystem::path> paths;
  for (const auto& entry : std::filesystem::directory_iterator(folder, missing)) {
    if (entry.path().extension() == ".txt") paths.insert(entry.path());
  }
  if (paths.empty()) throw BadInput("the generated litmus tests are missing from " + folder);
  std::vector<Generated> tests;
  for (const std::filesystem::path& path : paths) read_family(path, tests);
  return tests;
}

}  // namespace cts::litmus::lisa

#include "histogram.hpp"

#include <unordered_map>

#include "cts/text.hpp"

namespace cts::litmus::lisa {
namespace {

struct HashOfState {
  std::size_t operator()(const State& state) const {
    std::size_t hash = 0;
    for (const int value : state) hash = hash * 31 + value;
    return hash;
  }
};

}  // namespace

void Histogram::add(const Program& program, const Shape& shape, const Arguments& given,
                    std::span<const Word> reports, std::span<const Word> memory) {
  const auto column = [&](unsigned thread, unsigned word) {
    return &reports[std::size_t{shape.report_of(thread, word)} * given.instances];
  };
  std::vector<const Word*> registers;
  registers.reserve(program.observed.size());
  for (const Observed& place : program.observed) {
    registers.push_back(place.is_register ? column(place.index, place.word) : nullptr);
  }
  // A launch has a hundred thousand instances, which is too many for the ordered map.
  std::unordered_map<State, std::uint64_t, HashOfState> seen;
  State state(program.observed.size());
  for (unsigned instance = 0; instance < given.instances; ++instance) {
    Word of_all = ~0U;
    Word of_any = 0;
    for (unsigned thread = 0; thread < program.threads.size(); ++thread) {
      of_all &= column(thread, 0)[instance];
      of_any |= column(thread, 0)[instance];
    }
    if ((of_all & ran) == 0) {
      ++unreported;
      continue;
    }
    if ((of_any & damaged_neighbour) != 0) ++damaged;
    has_met |= (of_all & met) != 0;
    has_met_without_branch |= (of_all & met) != 0 && (of_any & took_branch) == 0;
    for (std::size_t i = 0; i < state.size(); ++i) {
      state[i] = static_cast<int>(
          registers[i] != nullptr
              ? registers[i][instance]
              : memory[shape.word_of(given.layout, instance, program.observed[i].index)]);
    }
    ++seen[state];
    ++instances;
  }
  for (const auto& [each, count] : seen) counts[each] += count;
}

std::optional<Outcome> Histogram::malfunction() const {
  if (unreported > 0) {
    return failed(FailureKind::nothing_ran, concat(unreported, " instances recorded no result"));
  }
  if (damaged == 0) return std::nullopt;
  return failed(FailureKind::stray_write,
                concat("in ", damaged, " instances, the word beside a location had changed"));
}

std::vector<Word> initial_memory(const Program& program, const Shape& shape, unsigned instances) {
  Layout layout{shape.locations, instances, {}};
  std::vector<Word> memory(std::size_t{shape.words} * layout.words());
  for (unsigned location = 0; location < shape.locations; ++location) {
    layout.multipliers[location] = 1;
    for (unsigned instance = 0; instance < instances; ++instance) {
      memory[shape.word_of(layout, instance, location)] = program.locations[location].initial;
    }
  }
  return memory;
}

}  // namespace cts::litmus::lisa

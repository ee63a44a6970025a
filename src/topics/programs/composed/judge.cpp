// The memory of a composed program, before and after.
#include <numeric>

#include "composed.hpp"
#include "cts/text.hpp"

namespace cts::programs::composed {
namespace {

// As in source.cpp.
struct State {
  Bits held = 0;
  std::uint32_t sum = 0;
  std::uint32_t serial = 0;

  Bits next_serial() { return Bits{serial += 0x9e3779b1} * 0x100000001; }
  [[nodiscard]] std::uint32_t whole_sum() const {
    return static_cast<std::uint32_t>(Bits{sum} * 33 + held + 7 * (held >> 32));
  }
};

void perform(const Action& action, State& my, Bits& record) {
  const Format format{Format::Kind::unsigned_integer, 8 * action.field->bytes};
  const unsigned shift = 8 * action.field->first_byte;
  const Bits old = record >> shift & format.mask();
  if (action.step->reads) my.sum = my.whole_sum();
  if (action.step->writes()) {
    const Bits serial = action.value->code.starts_with("next_serial") ? my.next_serial() : 0;
    const Bits value = action.value->value(serial, my.held) & format.mask();
    record ^= (old ^ info(action.step->operation).reference(format, old, value, 0)) << shift;
  }
  if (action.step->reads) my.held = old;
}

}  // namespace

void plan(const Program& program, Scale scale, Random& random, Launch& launch) {
  const Composed& composed = program.composed;
  const unsigned instances = scale.instances * instances_per_step;
  const std::size_t parties = std::size_t{instances} * composed.parties();
  const bool is_variable = program.space->is_variable;
  launch.blocks = instances * composed.layout->blocks;
  launch.threads = composed.layout->teams * lanes_per_party;
  launch.add((is_variable ? launch.prefix : "") + "records", "u64", 8,
             is_variable ? Array::Role::variable : Array::Role::argument,
             parties * records_per_party, old_record);
  launch.add("all_flags", "u32", 4, Array::Role::argument, parties * lanes_per_party, 0);
  launch.add("results", "u64", 8, Array::Role::unaliased, parties * lanes_per_party,
             left_no_result);
  launch.scalars = {{"salt", "u32", random.next() >> 32}, {"patience", "int", scale.patience}};
}

void run_serially(const Program& program, Launch& launch) {
  const Composed& composed = program.composed;
  std::array<unsigned, lanes_per_party> lanes{};
  std::iota(lanes.begin(), lanes.end(), 0);
  std::vector<State> states(std::size_t{composed.parties()} * lanes_per_party);
  for (std::size_t i = 0; i < states.size(); ++i) {
    states[i].serial = static_cast<std::uint32_t>(launch.scalar("salt") + 3 * i);
  }
  const std::size_t in_global = std::size_t{composed.parties()} * records_per_party;
  std::vector<Bits> memory(2 * in_global, old_record);
  for (const Event& event : schedule_of(program, lanes).events) {
    if (event.action->step->role != Role::access) continue;
    perform(*event.action, states[event.party * lanes_per_party + event.lane],
            memory[record_of(composed, event)]);
  }
  Array& records = launch.arrays.front();
  for (std::size_t i = 0; i < records.size(); ++i) records.set(i, memory[i % in_global]);
  Array& results = launch.array("results");
  for (std::size_t i = 0; i < results.size(); ++i) {
    results.set(i, took_part + states[i % states.size()].whole_sum());
  }
}

Outcome judge(const Program& program, const Launch& before, const Launch& after) {
  const Launch right = programs::run_serially(program, before);
  const std::size_t per_instance = std::size_t{program.composed.parties()} * records_per_party;
  const auto judge_records = [&](std::size_t instance) -> std::string {
    for (std::size_t i = 0; i < per_instance; ++i) {
      const Bits seen = after.arrays.front().get(instance * per_instance + i);
      const Bits due = right.arrays.front().get(instance * per_instance + i);
      if (seen == due) continue;
      return concat("record ", i, " of instance ", instance, " ended as 0x", std::hex, seen,
                    " in place of 0x", due);
    }
    return {};
  };
  return judge_parties(after.array("results"), right.array("results"), program.composed.parties(),
                       {.what = "values with the checksum", .other_fault = judge_records});
}

}  // namespace cts::programs::composed

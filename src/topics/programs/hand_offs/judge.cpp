// The memory of a hand-off, before and after.
#include "cts/text.hpp"
#include "hand_off.hpp"

namespace cts::programs::hand_offs {
namespace {

constexpr std::uint32_t old_payload = 0xeeeeeeee;

unsigned slot_of(Lanes lanes, unsigned party, unsigned lane) {
  return lanes == Lanes::each ? lane : lanes == Lanes::counted ? lane ^ party : 0;
}

std::uint32_t word_of(const Launch& launch, unsigned party, unsigned slot) {
  return static_cast<std::uint32_t>(launch.scalar("salt")) + 8 * slot + party;
}

std::uint32_t digest_of(const PayloadRow& payload, std::uint32_t word) {
  return payload.bytes < 4 ? word & ((1U << 8 * payload.bytes) - 1) : word * (payload.bytes / 4);
}

}  // namespace

Party party_of(const HandOff& chain, unsigned number) {
  const Lanes lanes = chain.lanes->value;
  const Traffic traffic = chain.traffic->value;
  const bool is_first = number == 0;
  const bool is_last = number == chain.length->value;
  const bool is_overwritten = traffic == Traffic::overwritten;
  return {.is_whole = lanes != Lanes::leader && (lanes != Lanes::broadcast || !is_first),
          .reads = traffic == Traffic::updated || (is_overwritten ? is_first : is_last),
          .writes = traffic == Traffic::updated || (is_overwritten ? is_last : is_first)};
}

unsigned blocks_of(const HandOff& chain) {
  return std::ranges::max(chain.seats(), {}, &HandOff::Seat::block).block + 1;
}

Place payload_of(const Program& program) {
  const auto& payload = program.hand_off.payload;
  return {"payloads", payload->type, payload->bytes, spaces[program.space.row], program.addressing};
}

Place flags_of(const Program& program, unsigned number) {
  const Edge& edge = program.hand_off.edges[number];
  const TypeInfo& type = info(edge.type->carrier());
  return {concat("flags", number), type.name, type.bytes(), spaces[edge.space.row],
          program.addressing};
}

Bits flag_value(const Edge& edge, long long number) {
  return number_in(info(edge.type->value).format, number);
}

void plan(const Program& program, Scale scale, Random& random, Launch& launch) {
  const HandOff& chain = program.hand_off;
  const unsigned instances = scale.instances * instances_per_step;
  launch.blocks = instances * blocks_of(chain);
  launch.threads =
      (std::ranges::max(chain.seats(), {}, &HandOff::Seat::team).team + 1) * lanes_per_party;
  payload_of(program).add_arrays(launch, instances, Bits{old_payload} << 32 | old_payload);
  for (unsigned i = 0; i < chain.length->value; ++i) {
    if (chain.edges[i].is_barrier()) continue;
    flags_of(program, i).add_arrays(launch, instances, flag_value(chain.edges[i], lowered_flag));
  }
  launch.add("results", "u64", 8, Array::Role::unaliased,
             std::size_t{instances} * (chain.length->value + 1) * lanes_per_party, left_no_result);
  // With these low bits, no party writes even one byte of the old payload.
  launch.scalars = {{"salt", "u32", random.next() & 0xfffffff8},
                    {"patience", "int", scale.patience}};
  if (chain.writer->path != Path::load_to_shared) return;
  Array& staged = launch.add("staged", "u32", 4, Array::Role::unaliased,
                             (chain.edges.size() + 1) * lanes_per_party, 0);
  for (unsigned i = 0; i < staged.size(); ++i) {
    staged.set(i, word_of(launch, i / lanes_per_party, i % lanes_per_party));
  }
}

void run_serially(const Program& program, Launch& launch) {
  const HandOff& chain = program.hand_off;
  Array& results = launch.array("results");
  std::vector<std::uint32_t> words;
  for (std::size_t i = 0; i < results.size(); ++i) {
    const unsigned number = i / lanes_per_party % (chain.length->value + 1);
    const unsigned lane = i % lanes_per_party;
    if (number == 0 && lane == 0) words.assign(lanes_per_party, old_payload);
    const Party party = party_of(chain, number);
    if (!party.is_whole && lane != 0) continue;
    const unsigned slot = slot_of(chain.lanes->value, number, lane);
    results.set(
        i, took_part + (party.reads ? digest_of(payloads[chain.payload.row], words[slot]) : 0));
    if (party.writes) words[slot] = word_of(launch, number, slot);
  }
}

Outcome judge(const Program& program, const Launch& before, const Launch& after) {
  const HandOff& chain = program.hand_off;
  const Bits stale = took_part + digest_of(payloads[chain.payload.row], old_payload);
  return judge_parties(after.array("results"),
                       programs::run_serially(program, before).array("results"),
                       chain.length->value + 1, {"the payload", stale});
}

}  // namespace cts::programs::hand_offs

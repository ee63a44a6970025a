// Each party waits for the one before, works on the payload, and signals to the next.
// One that runs out of patience signals nothing, and its instance is not judged.
#include <map>

#include "cts/text.hpp"
#include "cts/words.hpp"
#include "hand_off.hpp"

namespace cts::programs::hand_offs {
namespace {

std::string slot_code(Lanes lanes, unsigned party) {
  return lanes == Lanes::each      ? "lane"
         : lanes == Lanes::counted ? concat("(lane ^ ", party, ')')
                                   : "0";
}

// The result is stored last, since a store of it would wait for the payload's load.
std::string turn_code(const Program& program, unsigned number, const std::string& acquire,
                      const std::string& release) {
  const HandOff& chain = program.hand_off;
  const Party party = party_of(chain, number);
  const std::string slot = slot_code(chain.lanes->value, number);
  std::string text =
      concat("    bool met = true; u32 seen = 0;\n    ", acquire, "\n    if (met) {\n");
  if (party.reads || party.writes) {
    text += concat("      P* const at = ", payload_of(program).address(slot), ";\n");
  }
  if (party.reads) text += concat("      seen = digest(", chain.reader->code, ");\n");
  if (party.writes) {
    text += concat("      const P value = spread(salt + 8 * ", slot, " + ", number, ");\n      ",
                   filled(chain.writer->code, {{"$party", concat(number)},
                                               {"$transfer", concat(chain.transfer->value->code)}}),
                   ";\n");
  }
  text = concat(text, "      ", release, "\n    }\n    mine[", number * lanes_per_party,
                "] = met ? 1ull << 32 | seen : 0;\n");
  return concat(party.is_whole ? "  {\n" : "  if (lane == 0) {\n", text, "  }\n");
}

// Every word of a payload holds the same number, and its digest is their sum.
std::string payload_functions(const PayloadRow& payload) {
  std::string sum = payload.bytes == 8 ? "u32(value) + u32(value >> 32)" : "value";
  for (unsigned word = 0; payload.bytes > 8 && word < payload.bytes / 4; ++word) {
    sum = word == 0 ? "value[0]" : concat(sum, " + value[", word, ']');
  }
  return concat("using P = ", payload.type, ";\nDEVICE inline P spread(u32 word) { return (P)word",
                payload.bytes == 8 ? " * 0x100000001" : "",
                "; }\nDEVICE inline u32 digest(P value) { return ", sum, "; }\n");
}

// Caches matter most between blocks.
unsigned edge_to_weaken(const HandOff& chain) {
  for (unsigned i = 0; i < chain.length->value; ++i) {
    if (chain.edges[i].distance->value == Distance::block) return i;
  }
  return 0;
}

}  // namespace

Code code(const Variant& variant, const Dialect& dialect, const Launch& launch) {
  const Program& program = variant.program;
  const HandOff& chain = program.hand_off;
  const unsigned length = chain.length->value;
  Code code{payload_functions(payloads[chain.payload.row]), {}};
  std::vector<EdgeCode> edges;
  std::vector<Place> places{payload_of(program)};
  for (unsigned i = 0; i < length; ++i) {
    const bool is_weakened = variant.is_control && i == edge_to_weaken(chain);
    edges.push_back(code_of_edge(program, dialect, i, is_weakened));
    code.functions += edges.back().functions;
    if (!chain.edges[i].is_barrier()) places.push_back(flags_of(program, i));
  }
  edges.emplace_back();

  const unsigned blocks = blocks_of(chain);
  std::string& body = code.body;
  body = concat("  const int lane = thread % 64;\n  const int seat = BLOCK % ", blocks,
                " * 4 + thread / 64;\n  const int instance = BLOCK / ", blocks,
                ";\n  u64* const mine = results + instance * ", (length + 1) * lanes_per_party,
                " + lane;\n");
  for (const Place& place : places) body += place.declarations(launch);
  if (std::ranges::any_of(places, &Place::reaches_shared)) body += "  SYNC();\n";
  if (chain.warms_cache->value) {
    body += concat("  WARM(", places[0].address(slot_code(chain.lanes->value, 0)), ");\n");
  }

  // Between two barriers, each seat has a branch of its own.
  const std::vector<HandOff::Seat> seats = chain.seats();
  std::map<unsigned, std::string> branches;
  for (unsigned i = 0; i <= length; ++i) {
    branches[seats[i].block * 4 + seats[i].team] +=
        turn_code(program, i, i == 0 ? "" : edges[i - 1].acquire, edges[i].release);
    if (i < length && edges[i].barrier.empty()) continue;
    Text keyword = "  if";
    for (const auto& [seat, turns] : std::exchange(branches, {})) {
      body += concat(std::exchange(keyword, " else if"), " (seat == ", seat, ") {\n", turns, "  }");
    }
    body += concat("\n  ", edges[i].barrier, '\n');
  }
  return code;
}

}  // namespace cts::programs::hand_offs

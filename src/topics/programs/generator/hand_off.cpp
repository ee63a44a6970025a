// Hand-offs. Each party waits for the one before, works on the payload, and signals to the next.
// One that runs out of patience signals nothing, and its instance is not judged.
#include <map>

#include "cts/catalog/spelling.hpp"
#include "cts/text.hpp"
#include "parts.hpp"

namespace cts::programs {
namespace {

constexpr unsigned lanes_per_party = 64;
constexpr unsigned instances_per_step = 3;  // so that they land on all of a simulator's caches
constexpr int lowered_flag = 21;            // which every operation's litmus operand changes
constexpr std::uint32_t old_payload = 0xeeeeeeee;
// A party's result is one of these, or `took_part` plus the digest of what it read.
constexpr Bits untouched = ~Bits{0};
constexpr Bits gave_up = 0;
constexpr Bits took_part = Bits{1} << 32;

// What a party does.
struct Party {
  bool is_whole;  // and not only its first thread
  bool reads;
  bool writes;
};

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

unsigned slot_of(Lanes lanes, unsigned party, unsigned lane) {
  return lanes == Lanes::each ? lane : lanes == Lanes::counted ? lane ^ party : 0;
}

std::string slot_code(Lanes lanes, unsigned party) {
  return lanes == Lanes::each      ? "lane"
         : lanes == Lanes::counted ? concat("(lane ^ ", party, ')')
                                   : "0";
}

unsigned passes_of(const HandOff& chain) { return chain.is_looped->value ? 2 : 1; }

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
  return Step{info(edge.type->value).format, {}, 0, 0, 0, 0, 0}.number(number);
}

std::string fence_statement(const FenceInfo& fence, Order order, Scope scope, Text mask = {}) {
  return spell_fence(fence, order, scope, mask.empty() ? std::vector<Text>() : std::vector{mask}) +
         ';';
}

// The code of one edge.
struct EdgeCode {
  std::string functions;
  std::string release;  // ends the first party's turn
  std::string barrier;  // for every thread
  std::string acquire;  // begins the second party's turn, and sets `met`
};

class EdgeWriter {
 public:
  EdgeWriter(const Program& program, const Dialect& dialect, unsigned number, bool is_weakened)
      : program_(program), dialect_(dialect), number_(number), is_weakened_(is_weakened) {
    const std::vector<HandOff::Seat> seats = program.hand_off.seats();
    const bool is_within_block = seats[number].block == seats[number + 1].block;
    scope_ = std::max(edge_.scope->value, is_within_block ? Scope::workgroup : Scope::agent);
  }

  [[nodiscard]] EdgeCode code() const {
    if (!edge_.is_barrier()) return flag_code();
    if (is_weakened_) return {};
    const std::string release = ordering_at(edge_.release, Order::release);
    const std::string acquire = ordering_at(edge_.acquire, Order::acquire);
    const std::string barrier(edge_.by->barrier);
    if (edge_.by->all_have_fences) return {{}, {}, concat(release, ' ', barrier, ' ', acquire), {}};
    return {{}, release, barrier, acquire};
  }

 private:
  static Order order_at(const End& end, Order least) {
    return end.strength.is_plainest() ? least : end.strength->value;
  }

  [[nodiscard]] Text mask_for(bool payloads_memory) const {
    const bool is_global = (program_.space->reach == Reach::global) == payloads_memory;
    return std::ranges::find(fence_masks, is_global ? Space::global : Space::shared,
                             &FenceMask::space)
        ->name;
  }

  // The fences at one end.
  [[nodiscard]] std::string ordering_at(const End& end, Order least) const {
    if (is_weakened_) return {};
    const FenceInfo* const amdgcn = find_fence(Fence::amdgcn, scope_);
    const FenceInfo* fence = end.fence->value;
    // CUDA's barrier orders by itself, and AMD's does not.
    if (fence == nullptr && edge_.is_barrier() && !dialect_.release.cuda) fence = amdgcn;
    if (fence != nullptr && fence->fence == Fence::threadfence) {
      fence = find_fence(Fence::threadfence, scope_);
    }
    const Order order = order_at(end, least);
    const Text mask = end.is_masked->value ? mask_for(true) : "";
    const Order opposite = least == Order::release ? Order::acquire : Order::release;
    return filled(edge_.extra->value,
                  {{"$order", fence == nullptr ? "" : fence_statement(*fence, order, scope_, mask)},
                   {"$elsewhere", fence_statement(*amdgcn, order, scope_, mask_for(false))},
                   {"$opposite", fence_statement(*amdgcn, opposite, scope_)}});
  }

  [[nodiscard]] Call call_at(const End& end, Api api, Order least) const {
    const bool orders_itself = end.fence.is_plainest() && !is_weakened_;
    return {api, flag_types[edge_.type.row], orders_itself ? order_at(end, least) : Order::relaxed,
            Order::relaxed, scope_};
  }

  [[nodiscard]] EdgeCode flag_code() const {
    const Type type = edge_.type->carrier();
    const Format format = info(edge_.type->value).format;
    const Lanes lanes = program_.hand_off.lanes->value;
    const OperationInfo& signalling = info(info(edge_.signal->value).operation);
    const Bits lowered = flag_value(edge_, lowered_flag);
    const Bits change = flag_value(edge_, signalling.litmus.write & 0xff);
    const Bits raised = lanes == Lanes::counted
                            ? flag_value(edge_, lowered_flag + lanes_per_party)
                            : signalling.reference(format, lowered, change, lowered);

    // A poll leaves the flag as it is, or at least lowered while it is lowered.
    Call poll = call_at(edge_.acquire, edge_.poll->value, Order::acquire);
    const Operation polling = info(poll.api).operation;
    Bits same = Step{format, polling, 0, 0, 0, 0, 0}.identity();
    if (info(polling).kind == OperationInfo::swap) same = lowered;
    if (edge_.acquires_by_failing->value) {
      poll.failure_order = poll.order == Order::acq_rel ? Order::acquire : poll.order;
    } else if (polling == Operation::compare_exchange) {
      same = raised;
    }

    const std::string flag =
        flags_of(program_, number_).address(lanes == Lanes::each ? "lane" : "0");
    const auto call = [&](Text name, Bits operand, Bits expected) {
      const std::string hiding = edge_.hides_operands->value ? " - zero" : "";
      return concat(name, number_, '(', flag, ", ", literal(type, operand), hiding, ", ",
                    literal(type, expected), ", zero)");
    };
    const std::string is_raised = " == " + literal(type, raised);
    const std::string signal = concat(lanes == Lanes::broadcast ? "if (lane == 0) " : "",
                                      call("signal", change, lowered), ';');
    const std::string release = ordering_at(edge_.release, Order::release);
    const std::string acquire = ordering_at(edge_.acquire, Order::acquire);
    const std::string wait =
        filled(edge_.wait->value,
               {{"$look", call("poll", same, same) + is_raised},
                {"$flag", flag},
                {"$peek", "__hip_atomic_load(peeked, __ATOMIC_RELAXED, AGENT)" + is_raised},
                {"$fence", acquire}});
    return {function_for(call_at(edge_.release, edge_.signal->value, Order::release), program_,
                         "void", concat("signal", number_), "") +
                function_for(poll, program_, info(type).name, concat("poll", number_),
                             "  return result;\n"),
            concat(release, ' ', signal),
            {},
            "int left = patience;\n    " + wait};
  }

  const Program& program_;
  const Dialect& dialect_;
  unsigned number_;
  bool is_weakened_;
  const Edge& edge_ = program_.hand_off.edges[number_];
  Scope scope_;
};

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
                   filled(chain.writer->code, {{"$party", concat(number)}}), ";\n");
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

std::uint32_t word_of(const Launch& launch, unsigned party, unsigned slot) {
  return static_cast<std::uint32_t>(launch.scalar("salt")) + 8 * slot + party;
}

std::uint32_t digest_of(const PayloadRow& payload, std::uint32_t word) {
  return payload.bytes < 4 ? word & ((1U << 8 * payload.bytes) - 1) : word * (payload.bytes / 4);
}

// Caches matter most between blocks.
unsigned edge_to_weaken(const HandOff& chain) {
  for (unsigned i = 0; i < chain.length->value; ++i) {
    if (chain.edges[i].distance->value == Distance::block) return i;
  }
  return 0;
}

}  // namespace

void plan_hand_off(const Program& program, Scale scale, Random& random, Launch& launch) {
  const HandOff& chain = program.hand_off;
  const unsigned groups = scale.instances * instances_per_step;
  const unsigned instances = groups * passes_of(chain);
  launch.blocks = groups * blocks_of(chain);
  launch.threads =
      (std::ranges::max(chain.seats(), {}, &HandOff::Seat::team).team + 1) * lanes_per_party;
  payload_of(program).add_arrays(launch, instances, Bits{old_payload} << 32 | old_payload);
  for (unsigned i = 0; i < chain.length->value; ++i) {
    if (chain.edges[i].is_barrier()) continue;
    flags_of(program, i).add_arrays(launch, instances, flag_value(chain.edges[i], lowered_flag));
  }
  launch.add("results", "u64", 8, Array::Role::unaliased,
             std::size_t{instances} * (chain.length->value + 1) * lanes_per_party, untouched);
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

Code hand_off_code(const Variant& variant, const Dialect& dialect, const Launch& launch) {
  const Program& program = variant.program;
  const HandOff& chain = program.hand_off;
  const unsigned length = chain.length->value;
  Code code{payload_functions(payloads[chain.payload.row]), {}};
  std::vector<EdgeCode> edges;
  std::vector<Place> places{payload_of(program)};
  for (unsigned i = 0; i < length; ++i) {
    const bool is_weakened = variant.is_control && i == edge_to_weaken(chain);
    edges.push_back(EdgeWriter(program, dialect, i, is_weakened).code());
    code.functions += edges.back().functions;
    if (!chain.edges[i].is_barrier()) places.push_back(flags_of(program, i));
  }
  edges.emplace_back();

  const bool is_looped = chain.is_looped->value;
  const unsigned blocks = blocks_of(chain);
  std::string& body = code.body;
  body = concat(
      "  const int lane = thread % 64;\n  const int seat = BLOCK % ", blocks,
      " * 4 + thread / 64;\n", is_looped ? "  for (int pass = 0; pass < zero + 2; ++pass) {\n" : "",
      "  const int instance = BLOCK / ", blocks, is_looped ? " * 2 + pass" : "",
      ";\n  u64* const mine = results + instance * ", (length + 1) * lanes_per_party, " + lane;\n");
  for (const Place& place : places) body += place.declarations(launch);
  const bool uses_shared = std::ranges::any_of(places, &Place::reaches_shared);
  if (uses_shared) body += "  SYNC();\n";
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
  if (is_looped) body += uses_shared ? "  SYNC();\n  }\n" : "  }\n";
  return code;
}

void run_hand_off_serially(const Program& program, Launch& launch) {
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

Outcome judge_hand_off(const Program& program, const Launch& before, const Launch& after) {
  const HandOff& chain = program.hand_off;
  const Bits stale = took_part + digest_of(payloads[chain.payload.row], old_payload);
  const Array rights = run_serially(program, before).array("results");
  const Array& results = after.array("results");
  const std::size_t per_instance = std::size_t{chain.length->value + 1} * lanes_per_party;
  std::uint64_t operations = 0;
  for (std::size_t first = 0; first < results.size(); first += per_instance) {
    bool all_met = true;
    for (std::size_t i = 0; i < per_instance; ++i) all_met &= results.get(first + i) != gave_up;
    for (std::size_t i = 0; i < per_instance && all_met; ++i) {
      const Bits seen = results.get(first + i);
      const Bits right = rights.get(first + i);
      operations += right != untouched ? 1 : 0;
      if (seen == right) continue;
      const std::string who = concat("lane ", i % lanes_per_party, " of participant ",
                                     i / lanes_per_party, " in instance ", first / per_instance);
      if (seen == untouched) return failed(FailureKind::nothing_ran, who + " left no result");
      if (right == untouched) return failed(FailureKind::stray_write, who + " left a result");
      return failed(FailureKind::forbidden_outcome,
                    concat(who, " read the payload 0x", std::hex, seen - took_part,
                           seen == stale ? " (stale)" : "", " in place of 0x", right - took_part));
    }
  }
  if (operations != 0) return passed(operations);
  return skipped(Reason::never_met,
                 "in every instance a thread timed out waiting for another, so nothing was tested");
}

}  // namespace cts::programs

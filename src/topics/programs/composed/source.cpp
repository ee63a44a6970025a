// A value that is read is used only at the next read, or at the end. So a load can still be
// outstanding when the thread synchronizes, as a store can.
#include "composed.hpp"
#include "cts/catalog/spelling.hpp"
#include "cts/text.hpp"
#include "cts/words.hpp"

namespace cts::programs::composed {
namespace {

// judge.cpp does the same arithmetic.
constexpr Text functions = R"(union Record { u64 whole; u32 words[2]; u16 halves[4]; u8 bytes[8]; };
struct State { u64 held; u32 sum, serial, signals, awaits, gave_up; };
DEVICE inline u64 next_serial(State& my) { return u64(my.serial += 0x9e3779b1) * 0x100000001; }
DEVICE inline u32 sum_of(State my) { return my.sum * 33 + u32(my.held) + 7 * u32(my.held >> 32); }
)";

constexpr Text body =
    R"(  const int lane = thread % 64, team = thread / 64, block = BLOCK % $blocks;
  const int instance = BLOCK / $blocks, count = lane & 1 | lane >> 5 << 1, trip = 0;
  Record* const global = (Record*)$records + instance * $all_records;
  u32* flags = all_flags + instance * $threads;
$tile  State my{0, 0, salt + 3 * ($party * 64 + lane)};
$flow  results[instance * $threads + $party * 64 + lane] = my.gave_up ? 0 : 1ull << 32 | sum_of(my);
)";

// A function must not get the array's address as a constant. Old compilers would then give every
// kernel of the file room for it.
constexpr Text shared_memory = R"(  SHARED Record tile[$teams * 128];
  Record* const shared = tile$hiding;
  shared[thread].whole = shared[$teams * 64 + thread].whole = $old;
$flags  SYNC();
)";

constexpr Text shared_flags = R"(  SHARED u32 tile_of_flags[$teams * 64];
  flags = tile_of_flags$hiding;
  flags[thread] = 0;
)";

constexpr Text parameters =
    "State my, Record* global, Record* shared, u32* flags, int lane, int team, int block, "
    "int count, int trip, int patience, int zero";
constexpr Text arguments =
    "my, global, shared, flags, lane, team, block, count, trip, patience, zero";

std::string plus(Text index, unsigned more, unsigned count) {
  return more % count == 0 ? std::string(index) : concat('(', index, " + ", more, ") % ", count);
}

class LeafWriter {
 public:
  LeafWriter(const Variant& variant, const Dialect& dialect, const Action& action, Twist twist)
      : composed_(variant.program.composed),
        dialect_(dialect),
        action_(action),
        twist_(twist),
        is_control_(variant.is_control) {
    if (is_control_) twist_.order = -1;
  }

  [[nodiscard]] std::string source() const {
    switch (action_.step->role) {
      case Role::access: return access();
      case Role::barrier: return is_control_ ? "" : barrier();
      case Role::signal: return signal();
      case Role::await: break;
    }
    return await();
  }

 private:
  [[nodiscard]] Order twisted(Order order) const {
    return twist_.order == 0 ? order : twist_.order < 0 ? Order::relaxed : Order::seq_cst;
  }

  [[nodiscard]] Scope twisted(Scope scope) const {
    if (twist_.scope >= 0) return twist_.scope == 0 ? scope : Scope::system;
    return scope > Scope::workgroup || dialect_.release.cuda ? Scope::workgroup : Scope::wavefront;
  }

  [[nodiscard]] std::string party(unsigned blocks_on, unsigned teams_on) const {
    const unsigned teams = composed_.layout->teams;
    return concat('(', plus("block", blocks_on, composed_.layout->blocks), " * ", teams, " + ",
                  plus("team", teams_on, teams), ')');
  }

  [[nodiscard]] std::string with_order(Order order, Scope scope) const {
    return filled(action_.step->code, {{"$order", spell_order(twisted(order))},
                                       {"$scope", spell_scope(Family::builtin, twisted(scope))}});
  }

  [[nodiscard]] std::string access() const {
    const OwnerRow& owner = owners[action_.owner.row];
    const std::string row = action_.memory->value == Space::shared
                                ? plus("team", owner.teams_on, composed_.layout->teams)
                                : party(owner.blocks_on, owner.teams_on);
    const std::string text =
        filled(with_order(action_.order->value, action_.scope->value),
               {{"$record", concat(action_.memory->name, '[', row, " * 128 + ",
                                   action_.buffer->code, " * 64 + ", action_.column->code, ']')},
                {"$field", concat(action_.field->code)},
                {"$value", concat('u', 8 * action_.field->bytes, '(', action_.value->code, ')')}});
    return action_.step->reads ? concat("my.sum = sum_of(my), my.held = ", text, ';') : text + ';';
  }

  [[nodiscard]] Scope scope() const {
    const bool is_within_block =
        action_.step->role == Role::barrier || composed_.layout->blocks == 1;
    return std::max(action_.least_scope->value, is_within_block ? Scope::workgroup : Scope::agent);
  }

  [[nodiscard]] Order order(Order least) const {
    return action_.strength.is_plainest() ? least : action_.strength->value;
  }

  [[nodiscard]] std::string fence(const FenceInfo* row, Order least) const {
    if (row == nullptr || twist_.order < 0) return {};
    std::vector<Text> mask;
    if (!action_.mask.is_plainest()) mask.push_back(action_.mask->name);
    return spell_fence(*row, twisted(order(least)), twisted(scope()), mask) + "; ";
  }

  // With the order that a fence has not taken over.
  [[nodiscard]] std::string flag_call(Order least) const {
    return with_order(action_.fence.is_plainest() ? order(least) : Order::relaxed, scope());
  }

  [[nodiscard]] std::string flag(unsigned parties_on) const {
    const bool is_one_block = composed_.layout->blocks == 1;
    return concat("&flags[", is_one_block ? party(0, parties_on) : party(parties_on, 0), " * 64",
                  composed_.lanes->value == Lanes::each ? " + lane]" : "]");
  }

  [[nodiscard]] std::string barrier() const {
    const FenceInfo* row = action_.fence->value;
    // CUDA's barrier orders by itself, and AMD's does not.
    if (row == nullptr && !dialect_.release.cuda) row = find_fence(Fence::amdgcn, scope());
    return concat(fence(row, Order::release), action_.step->code, ' ', fence(row, Order::acquire));
  }

  [[nodiscard]] std::string signal() const {
    const std::string text = concat(fence(action_.fence->value, Order::release),
                                    filled(flag_call(Order::release), {{"$flag", flag(0)}}), ';');
    return composed_.lanes->value == Lanes::each ? text : concat("if (lane == 0) { ", text, " }");
  }

  // A thread that has given up goes on, since others may wait for it at a barrier.
  [[nodiscard]] std::string await() const {
    const std::string wait =
        filled(action_.wait->value,
               {{"$look", flag_call(Order::acquire) + " >= my.awaits"},
                {"$flag", flag(1)},
                {"$peek", "__hip_atomic_load(peeked, __ATOMIC_RELAXED, AGENT) >= my.awaits"},
                {"$fence", fence(action_.fence->value, Order::acquire)}});
    return concat(composed_.lanes->value == Lanes::leader ? "if (lane == 0) " : "",
                  "{\n  bool met;\n  int left = my.gave_up ? 1 : patience;\n  ++my.awaits;\n  ",
                  wait, "\n  my.gave_up |= !met;\n}");
  }

  const Composed& composed_;
  const Dialect& dialect_;
  const Action& action_;
  Twist twist_;
  bool is_control_;
};

}  // namespace

Code code(const Variant& variant, const Dialect& dialect, const Launch& launch) {
  const Program& program = variant.program;
  const Composed& composed = program.composed;
  const std::string flow = program.flow.source([&](unsigned leaf, Twist twist) {
    return LeafWriter(variant, dialect, composed.actions[leaf], twist).source();
  });
  const bool has_shared_flags = composed.flag_memory->value == Space::shared;
  const Text without_shared = program.flow.has_calls() ? "  Record* const shared = nullptr;\n" : "";
  const bool uses_shared = has_shared_flags || contains(flow, "shared[");
  const std::string records =
      filled(between(program.space->code, "{", "}"), {{"$global", launch.arrays.front().name}});
  return {std::string(functions),
          filled(body, {{"$flow", flow},
                        {"$parameters", concat(parameters)},
                        {"$arguments", concat(arguments)},
                        {"$return", "return my"},
                        {"$tile", concat(uses_shared ? shared_memory : without_shared)},
                        {"$flags", concat(has_shared_flags ? shared_flags : "")},
                        {"$hiding", program.flow.has_calls() ? " + zero" : ""},
                        {"$old", concat("0x", std::hex, old_record)},
                        {"$records", records},
                        {"$all_records", concat(composed.parties() * records_per_party)},
                        {"$threads", concat(composed.parties() * lanes_per_party)},
                        {"$party", "(block * $teams + team)"},
                        {"$blocks", concat(composed.layout->blocks)},
                        {"$teams", concat(composed.layout->teams)}})};
}

}  // namespace cts::programs::composed

#include "instructions.hpp"

#include <algorithm>
#include <span>

#include "cts/abi/litmus_launch.hpp"
#include "cts/text.hpp"
#include "cts/words.hpp"

namespace cts::litmus::lisa {
namespace {

using Kind = Instruction::Kind;
using Access = Instruction::Access;
using Tags = std::vector<std::string>;

// The orders are those of memory_model/hip.bell.
struct Mnemonic {
  std::string_view name;
  Kind kind;
  std::string_view orders;
  std::string_view other_tags;
};

constexpr Mnemonic mnemonics[] = {
    {"r", Kind::load, "relaxed, acquire, seq_cst", ", or [plain], [volatile] or [av,SCOPE]"},
    {"w", Kind::store, "relaxed, release, seq_cst", ", or [plain], [volatile] or [av,SCOPE]"},
    {"rmw", Kind::rmw, "relaxed, acquire, release, acq_rel, seq_cst", ""},
    {"f", Kind::fence, "acquire, release, acq_rel, seq_cst", ", or [barrier]"},
};

[[noreturn]] void cannot_compile(const Tokens& tokens, const Instruction& instruction,
                                 std::string_view why) {
  tokens.refuse(concat("cannot compile '", instruction.text, "': ", why), instruction.line);
}

Tags read_tags(Tokens& tokens) {
  Tags tags;
  tokens.expect("[");
  while (!tokens.accept("]")) {
    if (!tags.empty() && !tokens.accept(",")) tokens.refuse_next("',' or ']'");
    tags.push_back(tokens.take_name("a tag"));
  }
  return tags;
}

template <class Value>
bool take_value(std::span<const Value> values, const std::string& tag, Value& value) {
  const auto found =
      std::ranges::find_if(values, [&](Value each) { return word_for(each) == tag; });
  if (found != values.end()) value = *found;
  return found != values.end();
}

bool apply_tags(const Mnemonic& mnemonic, Tags tags, Instruction& instruction) {
  const bool is_access = mnemonic.kind == Kind::load || mnemonic.kind == Kind::store;
  if (mnemonic.kind == Kind::fence && tags == Tags{"barrier"}) {
    instruction.kind = Kind::barrier;
    return true;
  }
  if (is_access && (tags == Tags{"plain"} || tags == Tags{"volatile"})) {
    instruction.access = tags[0] == "plain" ? Access::plain : Access::as_volatile;
    return true;
  }
  instruction.av_none = tags.size() == 3 && tags[2] == "av_none";
  instruction.is_local = tags.size() == 3 && tags[2] == "local" && mnemonic.kind == Kind::fence;
  if (instruction.av_none || instruction.is_local) tags.pop_back();
  if (tags.size() != 2 || !take_value<Scope>(all_scopes, tags[1], instruction.scope)) return false;
  if (is_access && tags[0] == "av" && !instruction.av_none) {
    instruction.access = Access::av;
    return true;
  }
  return has(split(mnemonic.orders, ", "), tags[0]) &&
         take_value<Order>(all_orders, tags[0], instruction.order);
}

std::string read_register(Tokens& tokens) {
  if (!is_register(tokens.peek())) tokens.refuse_next("a register such as r0");
  return tokens.take();
}

std::string read_operand(Tokens& tokens) {
  if (is_register(tokens.peek())) return tokens.take();
  if (!is_number(tokens.peek())) tokens.refuse_next("a register or a number");
  return std::to_string(tokens.take_number());
}

void read_operation(Tokens& tokens, Instruction& instruction) {
  if (!tokens.accept("(")) {
    instruction.operands = {read_operand(tokens)};
    return;
  }
  if (!has({"add", "and", "xor", "eq", "neq"}, tokens.peek())) {
    tokens.refuse_next("add, and, xor, eq or neq");
  }
  instruction.operation = tokens.take();
  instruction.operands = {read_operand(tokens), read_operand(tokens)};
  tokens.expect(")");
}

// A read-modify-write's own register stands for the value that it reads.
bool separate_old_value(Instruction& rmw) {
  const std::size_t uses = std::erase(rmw.operands, rmw.result);
  return uses == 0 || (uses == 1 && has({"add", "and", "xor"}, rmw.operation));
}

void read_operands(Tokens& tokens, Program& program, Instruction& instruction) {
  const Kind kind = instruction.kind;
  if (kind == Kind::load || kind == Kind::rmw) instruction.result = read_register(tokens);
  if (kind == Kind::rmw) read_operation(tokens, instruction);
  if (kind != Kind::fence) instruction.location = read_location(tokens, program);
  if (kind == Kind::store) instruction.operands = {read_operand(tokens)};
}

void check_branch(const Tokens& tokens, const Instruction& branch,
                  std::span<const Instruction> rest) {
  for (const Instruction& next : rest) {
    if (next.kind == Kind::label && next.label == branch.label) return;
    if (next.kind == Kind::barrier) cannot_compile(tokens, branch, "it might skip a barrier");
  }
  cannot_compile(tokens, branch,
                 "its label must come later in the same thread, since a loop might never end");
}

}  // namespace

unsigned read_location(Tokens& tokens, Program& program) {
  const unsigned line = tokens.line();
  const bool has_brackets = tokens.accept("[");
  const std::string name = tokens.take_name("the name of a location");
  if (has_brackets) tokens.expect("]");
  std::vector<Location>& all = program.locations;
  const unsigned index = std::ranges::find(all, name, &Location::name) - all.begin();
  if (index == max_locations) {
    tokens.refuse(concat("a test can have at most ", max_locations, " locations"), line);
  }
  if (index == all.size()) all.push_back({name});
  return index;
}

Instruction read_instruction(Tokens& tokens, Program& program) {
  const std::size_t start = tokens.position();
  Instruction instruction{.line = tokens.line()};
  const std::string name = tokens.take_name("an instruction");
  const auto* const mnemonic = std::ranges::find(mnemonics, name, &Mnemonic::name);
  std::string objection;
  if (tokens.accept(":")) {
    instruction.label = name;
  } else if (name == "mov") {
    instruction.kind = Kind::move;
    instruction.result = read_register(tokens);
    read_operation(tokens, instruction);
  } else if (name == "b") {
    instruction.kind = Kind::branch;
    if (!read_tags(tokens).empty()) objection = "a branch takes no tags";
    if (is_register(tokens.peek())) instruction.operands = {tokens.take()};
    instruction.label = tokens.take_name("a label");
  } else if (mnemonic == std::end(mnemonics)) {
    instruction.text = name;
    cannot_compile(tokens, instruction, "the instructions are r, w, rmw, f, mov and b");
  } else {
    instruction.kind = mnemonic->kind;
    const Tags tags = read_tags(tokens);
    read_operands(tokens, program, instruction);
    if (!apply_tags(*mnemonic, tags, instruction)) {
      objection = concat(name, " takes [ORDER,SCOPE] with one of the orders ", mnemonic->orders,
                         mnemonic->other_tags);
    } else if (instruction.kind == Kind::rmw && !separate_old_value(instruction)) {
      objection = "HIP can only exchange a value, or combine it with another by add, and or xor";
    }
  }
  instruction.text = tokens.text_since(start);
  if (!objection.empty()) cannot_compile(tokens, instruction, objection);
  return instruction;
}

void check_instructions(const Tokens& tokens, const Program& program) {
  const auto barriers_of = [](const Thread& thread) {
    return std::ranges::count(thread.instructions, Kind::barrier, &Instruction::kind);
  };
  for (const Thread& thread : program.threads) {
    const auto differs = [&](const Thread& other) {
      return other.seat.block == thread.seat.block && barriers_of(other) != barriers_of(thread);
    };
    for (std::span rest = thread.instructions; !rest.empty(); rest = rest.subspan(1)) {
      const Instruction& each = rest.front();
      if (each.kind == Kind::branch) check_branch(tokens, each, rest);
      if (each.kind == Kind::label && std::ranges::count(rest, each.text, &Instruction::text) > 1) {
        cannot_compile(tokens, each, "the thread has this label twice");
      }
      if (each.kind == Kind::barrier && std::ranges::any_of(program.threads, differs)) {
        cannot_compile(tokens, each, "the threads of a workgroup need the same number of barriers");
      }
      if (each.access == Access::av && program.locations[each.location].is_shared) {
        cannot_compile(tokens, each, "the av builtins do not take shared memory");
      }
    }
  }
}

}  // namespace cts::litmus::lisa

// A litmus test in LISA, the language of herdtools7, with the tags of memory_model/hip.bell.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "topics/litmus/arrangement.hpp"

namespace cts::litmus::lisa {

struct Instruction {
  enum class Kind { load, store, rmw, fence, barrier, move, branch, label };
  enum class Access { atomic, plain, as_volatile, av };

  Kind kind = Kind::label;
  Access access = Access::atomic;
  Order order = Order::relaxed;
  Scope scope = Scope::system;
  bool av_none = false;
  bool is_local = false;  // a fence for shared memory alone
  unsigned location = 0;
  std::string result = {};     // a register
  std::string operation = {};  // add, and, xor, eq or neq; empty where there is only one operand
  // Registers or numbers. A read-modify-write that combines has only what it combines with.
  std::vector<std::string> operands = {};
  std::string label = {};
  std::string text = {};  // as the test has it
  unsigned line = 0;

  [[nodiscard]] bool combines() const { return !operation.empty() && operands.size() == 1; }
};

struct Thread {
  std::vector<Instruction> instructions = {};
  std::map<std::string, int> registers = {};  // with their initial values
  Seat seat = {};
};

struct Location {
  std::string name;
  int initial = 0;
  bool is_shared = false;
};

// A register such as "1:r0", or a location.
struct Observed {
  std::string name;
  bool is_register = false;
  unsigned index = 0;  // of the thread, or of the location
  unsigned word = 0;   // of a register, in its thread's report

  [[nodiscard]] std::string register_name() const { return name.substr(name.find(':') + 1); }
};

// The final values, in the order of Program::observed.
using State = std::vector<int>;

struct Condition {
  enum class Quantifier { exists, not_exists, forall };

  Quantifier quantifier = Quantifier::forall;
  std::function<bool(const State&)> holds = {};  // empty if the test has no condition
  std::string text = "forall (true)";

  [[nodiscard]] bool forbids(const State& state) const {
    return holds && quantifier != Quantifier::exists &&
           holds(state) == (quantifier == Quantifier::not_exists);
  }
};

struct Program {
  std::string name;
  std::vector<Thread> threads = {};
  std::vector<Location> locations = {};
  std::vector<Observed> observed = {};
  Condition condition = {};

  [[nodiscard]] bool has(const std::function<bool(const Instruction&)>& is_wanted) const;
  [[nodiscard]] bool has(Instruction::Kind kind) const;
  [[nodiscard]] bool has(Instruction::Access access) const;
  [[nodiscard]] Arrangement arrangement() const;
  // "0:r0=1 x=2"
  [[nodiscard]] std::string text_of(const State& state) const;
};

// Throws BadInput, whose message starts with `origin` and a line number. What it returns can be
// compiled and run.
Program parse(std::string_view text, const std::string& origin);

}  // namespace cts::litmus::lisa

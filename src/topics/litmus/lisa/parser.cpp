// Reads all of a LISA test but its instructions.
#include <algorithm>
#include <optional>

#include "cts/abi/litmus_launch.hpp"
#include "cts/text.hpp"
#include "cts/words.hpp"
#include "instructions.hpp"

namespace cts::litmus::lisa {
namespace {

using Predicate = std::function<bool(const State&)>;

// The instances of agent, workgroup and wavefront scope that hold a thread, each as a number.
using Instances = std::map<Scope, unsigned>;

class Parser {
 public:
  Parser(std::string_view text, const std::string& origin) : tokens_(text, origin) {}

  Program read() {
    tokens_.expect("LISA");
    program_.name = tokens_.take_rest_of_line();
    if (program_.name.empty()) tokens_.refuse("the test's name must follow LISA", 1);
    // diy7 writes lines such as Cycle=Rfe PodRR Fre.
    while (tokens_.peek(1) == "=" && !tokens_.take().empty()) tokens_.take_rest_of_line();
    read_initial_values();
    read_threads();
    read_sections();
    seat_threads();
    check_instructions(tokens_, program_);
    if (program_.observed.empty()) {
      tokens_.refuse("the test needs a condition, or `locations [...]`", tokens_.line());
    }
    return program_;
  }

 private:
  // "P1" or "1"
  unsigned read_thread(std::size_t count) {
    for (unsigned thread = 0; thread < count; ++thread) {
      if (tokens_.accept(concat('P', thread)) || tokens_.accept(concat(thread))) return thread;
    }
    tokens_.refuse_next(concat("one of the threads P0 to P", count - 1));
  }

  Observed read_place(std::size_t threads) {
    if (tokens_.peek(1) != ":") {
      const unsigned location = read_location(tokens_, program_);
      return {program_.locations[location].name, false, location};
    }
    const unsigned thread = read_thread(threads);
    tokens_.expect(":");
    if (!is_register(tokens_.peek())) tokens_.refuse_next("a register such as r0");
    return {concat(thread, ':', tokens_.take()), true, thread};
  }

  void read_initial_values() {
    program_.threads.resize(max_threads);
    for (tokens_.expect("{"); !tokens_.accept("}"); tokens_.accept(";")) {
      tokens_.accept("int");
      const Observed place = read_place(max_threads);
      int& value = place.is_register
                       ? program_.threads[place.index].registers[place.register_name()]
                       : program_.locations[place.index].initial;
      if (tokens_.accept("=")) value = tokens_.take_number();
    }
  }

  void read_threads() {
    std::size_t count = 0;
    do {
      if (count == max_threads) {
        tokens_.refuse(concat("a test can have at most ", max_threads, " threads"), tokens_.line());
      }
      tokens_.expect(concat('P', count++));
    } while (tokens_.accept("|"));
    tokens_.expect(";");
    program_.threads.resize(count);
    const Words sections = {"",       "scopes", "regions", "locations",
                            "filter", "exists", "~",       "forall"};
    while (!has(sections, tokens_.peek())) {
      for (Thread& thread : program_.threads) {
        read_cell(thread);
        tokens_.expect(&thread == &program_.threads.back() ? ";" : "|");
      }
    }
  }

  // An instruction may follow a label.
  void read_cell(Thread& thread) {
    while (tokens_.peek() != "|" && tokens_.peek() != ";") {
      const Instruction& added =
          thread.instructions.emplace_back(read_instruction(tokens_, program_));
      thread.registers.try_emplace(added.result);
      for (const std::string& operand : added.operands) thread.registers.try_emplace(operand);
      if (added.kind != Instruction::Kind::label) break;
    }
    std::erase_if(thread.registers, [](const auto& each) { return !is_register(each.first); });
  }

  void read_sections() {
    if (const unsigned line = tokens_.line(); tokens_.accept("scopes")) {
      tokens_.expect(":");
      do read_scope({}, std::nullopt);
      while (tokens_.peek() == "(");
      if (instances_.size() < program_.threads.size()) {
        tokens_.refuse("`scopes:` must name every thread", line);
      }
    }
    if (tokens_.accept("regions")) read_regions();
    if (tokens_.accept("locations")) {
      for (tokens_.expect("["); !tokens_.accept("]"); tokens_.accept(";")) read_observed();
    }
    if (!tokens_.peek().empty()) read_condition();
    tokens_.accept(";");
    if (!tokens_.peek().empty()) tokens_.refuse_next("the end of the file");
  }

  void read_scope(Instances around, std::optional<Scope> outer) {
    tokens_.expect("(");
    const auto scopes = {Scope::system, Scope::agent, Scope::workgroup, Scope::wavefront};
    const auto* const scope = std::ranges::find_if(scopes, [&](Scope each) {
      return (!outer || each < *outer) && tokens_.accept(word_for(each));
    });
    if (scope == scopes.end()) {
      tokens_.refuse_next("system, agent, workgroup or wavefront, each inside a wider one");
    }
    around[*scope] = ++instance_count_;
    while (!tokens_.accept(")")) {
      const unsigned line = tokens_.line();
      if (tokens_.peek() == "(") {
        read_scope(around, *scope);
      } else if (!instances_.emplace(read_thread(program_.threads.size()), around).second) {
        tokens_.refuse("`scopes:` names a thread twice", line);
      }
      scopes_line_ = line;
    }
  }

  void read_regions() {
    tokens_.expect(":");
    regions_line_ = tokens_.line();
    do {
      const unsigned location = read_location(tokens_, program_);
      tokens_.expect(":");
      program_.locations[location].is_shared = tokens_.accept("shared");
      if (!program_.locations[location].is_shared && !tokens_.accept("global")) {
        tokens_.refuse_next("global or shared");
      }
    } while (tokens_.accept(","));
  }

  // Where the tree leaves a level out, a thread has a wave or a block to itself.
  void seat_threads() {
    const auto number_in = [](std::vector<unsigned>& seen, unsigned instance) -> unsigned {
      if (std::ranges::count(seen, instance) == 0) seen.push_back(instance);
      return std::ranges::find(seen, instance) - seen.begin();
    };
    std::vector<unsigned> gpus;
    std::vector<unsigned> blocks;
    std::map<unsigned, std::vector<unsigned>> waves;
    for (unsigned thread = 0; thread < program_.threads.size(); ++thread) {
      Instances& own = instances_[thread];
      own.try_emplace(Scope::wavefront, ++instance_count_);
      own.try_emplace(Scope::workgroup, own[Scope::wavefront]);
      const unsigned block = number_in(blocks, own[Scope::workgroup]);
      program_.threads[thread].seat = {block, number_in(waves[block], own[Scope::wavefront]),
                                       number_in(gpus, own[Scope::agent]) > 0};
    }
    if (gpus.size() > 2) tokens_.refuse("a test can use at most two GPUs", scopes_line_);
    if (blocks.size() > 1 && std::ranges::any_of(program_.locations, &Location::is_shared)) {
      tokens_.refuse("with shared memory, all threads must be in one workgroup", regions_line_);
    }
  }

  std::size_t read_observed() {
    Observed place = read_place(program_.threads.size());
    std::vector<Observed>& all = program_.observed;
    if (place.is_register) {
      program_.threads[place.index].registers.try_emplace(place.register_name());
      place.word = 1 + std::ranges::count_if(all, [&](const Observed& other) {
                     return other.is_register && other.index == place.index;
                   });
    }
    const std::size_t index = std::ranges::find(all, place.name, &Observed::name) - all.begin();
    if (index == all.size()) all.push_back(place);
    return index;
  }

  void read_condition() {
    using enum Condition::Quantifier;
    const std::size_t start = tokens_.position();
    const bool is_negated = tokens_.accept("~");
    const bool is_universal = !is_negated && tokens_.accept("forall");
    if (!is_universal && !tokens_.accept("exists"))
      tokens_.refuse_next("exists, ~exists or forall");
    const Predicate holds = read_disjunction();
    program_.condition = {is_negated     ? not_exists
                          : is_universal ? forall
                                         : exists,
                          holds, tokens_.text_since(start)};
  }

  Predicate read_disjunction() {
    Predicate left = read_conjunction();
    if (!tokens_.accept("\\/")) return left;
    return [left, right = read_disjunction()](const State& s) { return left(s) || right(s); };
  }

  Predicate read_conjunction() {
    Predicate left = read_term();
    if (!tokens_.accept("/\\")) return left;
    return [left, right = read_conjunction()](const State& s) { return left(s) && right(s); };
  }

  Predicate read_term() {
    if (tokens_.accept("~") || tokens_.accept("not")) return std::not_fn(read_term());
    if (tokens_.peek() == "true" || tokens_.peek() == "false") {
      return [value = tokens_.take() == "true"](const State& /*state*/) { return value; };
    }
    if (tokens_.accept("(")) {
      Predicate inner = read_disjunction();
      tokens_.expect(")");
      return inner;
    }
    const std::size_t index = read_observed();
    tokens_.expect("=");
    return [index, value = tokens_.take_number()](const State& s) { return s[index] == value; };
  }

  Tokens tokens_;
  Program program_;
  std::map<unsigned, Instances> instances_;  // by thread
  unsigned instance_count_ = 0;
  unsigned scopes_line_ = 0;
  unsigned regions_line_ = 0;
};

}  // namespace

Program parse(std::string_view text, const std::string& origin) {
  return Parser(text, origin).read();
}

}  // namespace cts::litmus::lisa

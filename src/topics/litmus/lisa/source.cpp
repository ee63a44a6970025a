#include "source.hpp"

#include <algorithm>

#include "cts/catalog/spelling.hpp"
#include "cts/text.hpp"
#include "cts/words.hpp"
#include "tokens.hpp"

namespace cts::litmus::lisa {
namespace {

using Kind = Instruction::Kind;
using Access = Instruction::Access;

// Of one thread. Its registers and labels get its number in front.
class Speller {
 public:
  Speller(std::size_t thread, bool for_cuda)
      : prefix_(concat('p', thread, '_')), for_cuda_(for_cuda) {}

  [[nodiscard]] std::string name(const std::string& word) const {
    return is_number(word) ? word : prefix_ + word;
  }

  [[nodiscard]] std::string statement(const Instruction& each) const {
    const std::string result = each.result.empty() ? "" : name(each.result) + " = ";
    switch (each.kind) {
      case Kind::label: return name("to_" + each.label) + ":;";
      case Kind::branch:
        return concat("if (", each.operands.empty() ? "true" : value(each),
                      ") { report[0] = ", took_branch, "; goto ", name("to_" + each.label), "; }");
      case Kind::move: return concat(result, value(each), ';');
      default: break;
    }
    if (each.access != Access::atomic) return concat(result, ordinary_access(each), ';');
    const std::string call = each.kind == Kind::fence
                                 ? fence(each)
                                 : spell_call(call_of(each), {cell(each), value(each)});
    if (!each.av_none) return concat(result, call, ';');
    // The attribute is ignored unless the whole statement is the call.
    return concat(result, "({ [[clang::amdgpu_av(\"none\")]] ", call, "; });");
  }

 private:
  static std::string cell(const Instruction& access) { return concat("at[", access.location, ']'); }

  [[nodiscard]] std::string value(const Instruction& each) const {
    static const std::map<std::string, std::string_view> signs = {
        {"add", " + "}, {"and", " & "}, {"xor", " ^ "}, {"eq", " == "}, {"neq", " != "}};
    if (each.operands.size() < 2) return each.operands.empty() ? "" : name(each.operands[0]);
    return concat("unsigned(", name(each.operands[0]), ')', signs.at(each.operation),
                  name(each.operands[1]));
  }

  // Only the scoped fence exists for CUDA, and takes the attribute. Only the other is in clang 15.
  [[nodiscard]] std::string fence(const Instruction& each) const {
    const Fence kind = for_cuda_ || each.av_none ? Fence::scoped : Fence::amdgcn;
    return spell_fence(*find_fence(kind, each.scope), each.order, each.scope,
                       each.is_local ? Words{"local"} : Words{});
  }

  [[nodiscard]] std::string ordinary_access(const Instruction& each) const {
    const bool loads = each.kind == Kind::load;
    if (each.access == Access::av) {
      const std::string scope = spell_scope(Family::scoped, each.scope);
      return loads ? concat("__builtin_amdgcn_av_load_b128((WideWord*)", cell(each), ", ", scope,
                            ").x")
                   : concat("__builtin_amdgcn_av_store_b128((WideWord*)", cell(each), ", WideWord(",
                            value(each), "), ", scope, ')');
    }
    return concat(each.access == Access::plain ? "*" : "*(volatile unsigned*)", cell(each),
                  loads ? "" : " = " + value(each));
  }

  std::string prefix_;
  bool for_cuda_;
};

}  // namespace

KernelSpec call_of(const Instruction& instruction) {
  static const std::map<std::string, Api> combining = {{"add", Api::api___hip_atomic_fetch_add},
                                                       {"and", Api::api___hip_atomic_fetch_and},
                                                       {"xor", Api::api___hip_atomic_fetch_xor}};
  const Api api = instruction.kind == Kind::load    ? Api::api___hip_atomic_load
                  : instruction.kind == Kind::store ? Api::api___hip_atomic_store
                  : instruction.combines()          ? combining.at(instruction.operation)
                                                    : Api::api___hip_atomic_exchange;
  return {.api = api, .type = Type::u32, .scope = instruction.scope, .order = instruction.order};
}

Shape shape_of(const Program& program) {
  Shape shape{};
  shape.locations = program.locations.size();
  shape.words = program.has(Access::av) ? av_words : 1;
  for (unsigned location = 0; location < shape.locations; ++location) {
    const auto is_ordinary = [&](const Instruction& each) {
      return each.access != Access::atomic && each.location == location;
    };
    if (program.locations[location].is_shared) shape.shared |= 1U << location;
    if (program.has(is_ordinary)) shape.not_atomic |= 1U << location;
  }
  for (const Observed& place : program.observed) {
    shape.registers = std::max(shape.registers, place.word);
  }
  const std::vector<Seat> seats = program.arrangement().seats;
  for (std::size_t thread = 0; thread < seats.size(); ++thread) {
    shape.first_of_wave |= (std::ranges::find(seats, seats[thread]) - seats.begin()) << 4 * thread;
  }
  return shape;
}

// A barrier has to be outside the branches on `threads`, so it divides all threads into phases.
// With no `else`, threads that share a wave run in their order, and so a reader finds its flag.
std::string statements_of(const Program& program, bool for_cuda, std::string_view ending) {
  std::string text;
  std::vector<std::string> phases(1);
  for (std::size_t number = 0; number < program.threads.size(); ++number) {
    const Thread& thread = program.threads[number];
    const Speller speller(number, for_cuda);
    for (const auto& [name, value] : thread.registers) {
      text += concat("    unsigned ", speller.name(name), " = ", value, ";\n");
    }
    const std::string opening = concat("    if (threads & ", 1U << number, ") {\n");
    std::size_t phase = 0;
    phases[0] += opening;
    for (const Instruction& each : thread.instructions) {
      const bool is_barrier = each.kind == Kind::barrier;
      phases[phase] += is_barrier ? "    }\n" : concat("      ", speller.statement(each), '\n');
      if (!is_barrier) continue;
      phases.resize(std::max(phases.size(), ++phase + 1));
      phases[phase] += opening;
    }
    for (const Observed& place : program.observed) {
      if (!place.is_register || place.index != number) continue;
      phases[phase] +=
          concat("      report[", place.word, "] = ", speller.name(place.register_name()), ";\n");
    }
    phases[phase] += concat(ending, "    }\n");
  }
  for (const std::string& phase : phases) {
    if (&phase != &phases.front()) {
      text += for_cuda ? "    __syncthreads();\n" : "    __builtin_amdgcn_s_barrier();\n";
    }
    text += phase;
  }
  return text;
}

// The two share a kernel because the rest of it takes longer to compile than they do. The empty asm
// orders nothing. Without it, clang 24 merges their ends, and the control gets the test's order.
std::string kernel_of(const std::string& symbol, const Program& test,
                      const std::optional<Program>& control, bool for_cuda) {
  const Shape shape = shape_of(test);
  const auto function = [&](std::string_view name, const Program& program,
                            std::string_view ending) {
    return concat("  static __device__ __forceinline__ void ", name,
                  "(unsigned threads, Word** at, Word* report) {\n",
                  statements_of(program, for_cuda, ending), "  }\n");
  };
  return concat("struct ", symbol, "_code {\n  static constexpr Shape shape{", shape.locations,
                ", ", shape.words, ", ", shape.shared, ", ", shape.not_atomic, ", ",
                shape.registers, ", ", shape.first_of_wave, "};\n", function("test", test, ""),
                function("control", control.value_or(Program{}), "      asm volatile(\"\");\n"),
                "};\n", "extern \"C\" __global__ __launch_bounds__(block_size) void ", symbol,
                "(const Role* roles, Word* memory, Word* progress, Word* reports, Word* scratch, "
                "Arguments given) {\n  play_rounds<",
                symbol, "_code>(roles, memory, progress, reports, scratch, given);\n}\n");
}

}  // namespace cts::litmus::lisa

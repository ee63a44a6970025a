// The scalar ALU: how its instructions' operands reach an operation.
#include "isa/decode.hpp"
#include "isa/operation.hpp"

namespace hipsim {
namespace {

constexpr Operand scc{.kind = Operand::sgpr, .index = scc_register};

struct ScalarStep {
  const Operation* operation = nullptr;
  Operand result{};
  std::array<Operand, 3> sources{};

  void operator()(Wave& wave) const {
    finish(wave, operation->scalar(read_scalar(wave, sources[0]), read_scalar(wave, sources[1]),
                                   read_scalar(wave, sources[2])));
  }

  void finish(Wave& wave, Flagged<u64> outcome) const {
    write_scalar(wave, result, outcome.value);
    if (operation->sets_flag) wave.sgprs[scc_register] = outcome.flag;
  }
};

// Sources without an operand are SCC if they are a flag, and otherwise the destination's old value.
ScalarStep bind_operands(const Operation& operation, const Syntax& syntax) {
  ScalarStep step{&operation};
  auto text = syntax.operands.begin();
  if (operation.result.kind != Type::none && text != syntax.operands.end()) {
    step.result = parse_scalar(*text++, operation.result);
  }
  for (std::size_t index = 0; index < operation.sources.size(); ++index) {
    const Type type = operation.sources[index];
    if (type.kind == Type::flag) {
      step.sources.at(index) = scc;
    } else if (text == syntax.operands.end()) {
      step.sources.at(index) = step.result;
    } else {
      // The vector ALU's scalar instructions have its modifiers.
      const bool may_modify = syntax.mnemonic.starts_with("v_s_");
      step.sources.at(index) = may_modify ? parse_operand(*text, type) : parse_scalar(*text, type);
      ++text;
    }
  }
  if (text != syntax.operands.end()) give_up("unknown operand '", *text, "'");
  return step;
}

Action with_denormal_mode(const ScalarStep& step) {
  return [step](Wave& wave) {
    const auto flush = [&](u64 bits, Type type, bool Flush::* side) {
      const bool wanted = type.kind == Type::floating && wave.flush(type.width).*side;
      return wanted ? flush_bits(bits, type) : bits;
    };
    const auto read = [&](const Operand& source) {
      u64 bits = read_scalar(wave, source);
      if (source.absolute) bits &= low_bits(source.type.width - 1);
      if (source.negate) bits ^= u64{1} << (source.type.width - 1);
      return flush(bits, source.type, &Flush::input);
    };
    Flagged<u64> outcome =
        step.operation->scalar(read(step.sources[0]), read(step.sources[1]), read(step.sources[2]));
    outcome.value = flush(outcome.value, step.result.type, &Flush::output);
    step.finish(wave, outcome);
  };
}

// The "saveexec" forms keep the old mask, and the "wrexec" forms the new one.
Action save_exec(const Operation& operation, const Syntax& syntax, bool keeps_new) {
  syntax.expect_operands(2);
  const Operand saved = parse_scalar(syntax.operands[0]);
  const Operand exec = parse_scalar(operation.result.width == 64 ? "exec" : "exec_lo");
  const ScalarStep step{
      &operation, exec, {parse_scalar(syntax.operands[1], operation.result), exec}};
  return [=](Wave& wave) {
    const u64 before = read_scalar(wave, exec);
    step(wave);
    write_scalar(wave, saved, keeps_new ? read_scalar(wave, exec) : before);
  };
}

// Rewrites s_movk, s_addk and their like, whose constant has 16 bits, as the ordinary instruction.
void widen_short_constant(Syntax& syntax) {
  std::string& name = syntax.mnemonic;
  const bool is_signed = name.ends_with("_i32");
  const bool short_form = replace(name, "movk_i32", "mov_b32") || replace(name, "cmpk", "cmp") ||
                          replace(name, "addk", "add") || replace(name, "mulk", "mul");
  if (!short_form) return;
  syntax.expect_operands(2);
  const u64 bits = parse_integer(syntax.operands[1]) & 0xffff;
  syntax.operands[1] = is_signed ? join(sign_extend(bits, 16)) : join(bits);
}

}  // namespace

Action decode_scalar(Syntax& syntax) {
  if (!syntax.mnemonic.starts_with("s_") && !syntax.mnemonic.starts_with("v_s_")) return {};
  widen_short_constant(syntax);
  std::string name = syntax.mnemonic;
  const bool is_float = name.find("_f16") != name.npos || name.find("_f32") != name.npos;
  const bool writes_exec = replace(name, "_wrexec", "");
  const bool saves_exec = writes_exec || replace(name, "_saveexec", "");

  const Operation* operation = nullptr;
  if (unwrap(name, "s_cmp_")) {
    const Comparison comparison = find_comparison(name);
    operation = comparison.operation;
    syntax.operands.push_back(join(comparison.relations));
  } else {
    if (is_float) name[0] = 'v';
    operation = find_operation(name);
  }
  if (operation == nullptr || operation->scalar == nullptr) return {};
  if (saves_exec) return save_exec(*operation, syntax, writes_exec);
  const ScalarStep step = bind_operands(*operation, syntax);
  return is_float ? with_denormal_mode(step) : step;
}

}  // namespace hipsim

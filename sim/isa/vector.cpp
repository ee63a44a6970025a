// The vector ALU: how its encodings' operands and modifiers reach an operation.
#include "isa/decode.hpp"
#include "isa/vector_step.hpp"

namespace hipsim {
namespace {

constexpr auto sdwa_fields = std::to_array<std::pair<std::string_view, Field>>({
    {"BYTE_0", {0, 8}},
    {"BYTE_1", {8, 8}},
    {"BYTE_2", {16, 8}},
    {"BYTE_3", {24, 8}},
    {"WORD_0", low_half},
    {"WORD_1", high_half},
    {"DWORD", {}},
});

void run_step(const VectorStep& step, Wave& wave) {
  VectorResult values;
  step.commit(wave, values, step.compute(wave, values));
}

// How compilers index an array in registers. Beyond the last register, a source reads v0 and a
// result is dropped.
void run_indexed(VectorStep step, Wave& wave, unsigned operands, u32 index) {
  const auto shift = [&](Operand& operand, unsigned bit) {
    if ((operands & bit) == 0 || operand.kind != Operand::vgpr) return true;
    const bool exists = u64{index} + operand.index + operand.words <= first_accumulator;
    operand.index = static_cast<u16>(exists ? operand.index + index : 0);
    return exists;
  };
  shift(step.sources[0], indexes_source);
  if (shift(step.result, indexes_result)) run_step(step, wave);
}

Action single(const VectorStep& step) {
  return [step](Wave& wave) {
    if (wave.indexed_operands != 0) [[unlikely]] {
      return run_indexed(step, wave, wave.indexed_operands, wave.sgprs[m0_register] & 0xff);
    }
    run_step(step, wave);
  };
}

Action paired(const VectorStep& first, const VectorStep& second) {
  return [first, second](Wave& wave) {
    if (wave.indexed_operands != 0) give_up("unknown instruction after s_set_gpr_idx_on");
    std::array<VectorResult, 2> values;
    const u64 lanes = first.compute(wave, values[0]);
    second.compute(wave, values[1]);
    first.commit(wave, values[0], lanes);
    second.commit(wave, values[1], lanes);
  };
}

void check_width(const Operand& operand) {
  const unsigned words = operand.type.width == 64 ? 2 : 1;
  const bool fits = operand.kind == Operand::constant || operand.type.kind == Type::flag ||
                    operand.words == words;
  if (!fits) give_up("an operand has the wrong number of registers");
  if (operand.field.width == 16 && operand.type.width != 16) give_up("unknown half of an operand");
}

// Sources without an operand are VCC if they are a flag, and otherwise the destination's old value.
VectorStep bind_operands(const Operation& operation, const std::vector<std::string>& operands) {
  VectorStep step{&operation};
  std::size_t next = 0;
  if (operation.result.kind != Type::none) {
    step.result = parse_operand(operands.at(next++), operation.result);
    if (step.result.kind != Operand::vgpr) give_up("expected a vector destination");
  }
  if (operation.sets_flag) step.flag_result = parse_scalar(operands.at(next++));
  for (std::size_t index = 0; index < operation.sources.size(); ++index) {
    const Type type = operation.sources[index];
    Operand& source = step.sources[index];
    if (type.kind == Type::lane_index) {
      source.type = type;
    } else if (next < operands.size()) {
      source = parse_operand(operands[next++], type);
    } else {
      source = type.kind == Type::flag ? parse_operand("vcc", type) : step.result;
    }
  }
  if (next != operands.size()) give_up("unknown operand '", operands[next], "'");
  return step;
}

void take_field(Syntax& syntax, const std::string& modifier, Field& field) {
  const std::string wanted = syntax.take(modifier).value_or("DWORD");
  for (const auto& [name, selected] : sdwa_fields) {
    if (name != wanted) continue;
    field = {selected.first, selected.width, field.sign_extend};
    return;
  }
  give_up("unknown modifier '", modifier, ":", wanted, "'");
}

void take_sdwa(Syntax& syntax, VectorStep& step) {
  take_field(syntax, "src0_sel", step.sources[0].field);
  take_field(syntax, "src1_sel", step.sources[1].field);
  take_field(syntax, "dst_sel", step.result.field);
  const std::string unused = syntax.take("dst_unused").value_or("");
  step.keeps_other_bits = unused == "UNUSED_PRESERVE";
  step.result.field.sign_extend = unused == "UNUSED_SEXT";
}

// op_sel has an entry for each source that is written out, and then one for the destination.
void take_halves(Syntax& syntax, VectorStep& step, bool keeps_other_half) {
  if (step.result.type.width == 16 && keeps_other_half) {
    if (step.result.field.width == 32) step.result.field = low_half;
    step.keeps_other_bits = true;
  }
  const std::vector<i64> high = syntax.take_list("op_sel");
  for (std::size_t index = 0; index < high.size(); ++index) {
    if (high[index] == 0) continue;
    const bool is_result = index + 1 == high.size() && step.result.kind == Operand::vgpr &&
                           !syntax.mnemonic.starts_with("v_fma_mix");
    Operand& operand = is_result ? step.result : step.sources.at(index);
    if (operand.type.width != 16) give_up("unknown modifier 'op_sel'");
    operand.field = high_half;
  }
}

const Operation* find_with_clamp(Syntax& syntax, const std::string& name) {
  const Operation* const clamped = find_operation(name + "+clamp");
  return clamped != nullptr && syntax.take_flag("clamp") ? clamped : find_operation(name);
}

// Not for a dot product, where the device library sets it although it wants no such limits.
bool take_float_clamp(Syntax& syntax, const VectorStep& step) {
  return step.result.type.kind == Type::floating && !syntax.mnemonic.starts_with("v_dot") &&
         syntax.take_flag("clamp");
}

// Some modifiers give each source's type. Each choice has a row with a suffix such as +110.
std::string take_form(Syntax& syntax, const std::string& modifier) {
  std::vector<i64> bits = syntax.take_list(modifier);
  bits.resize(3);
  return join('+', bits[0], bits[1], bits[2]);
}

std::optional<VectorStep> decode_step(Syntax& syntax, const Architecture& architecture) {
  std::string name = syntax.mnemonic;
  replace(name, "v_dual_", "v_");
  const bool dpp = unwrap(name, "", "_dpp");
  const bool sdwa = unwrap(name, "", "_sdwa");
  const bool has_short_encoding = unwrap(name, "", "_e32") || unwrap(name, "", "_e64") || dpp;
  const bool sets_exec = replace(name, "v_cmpx_", "v_cmp_");
  // From gfx10 on, v_cmpx writes EXEC alone.
  if (sets_exec && architecture.major >= 10)
    syntax.operands.emplace(syntax.operands.begin(), "null");

  if (name.starts_with("v_bitop3_")) syntax.operands.push_back(join(syntax.take_number("bitop3")));

  if (name.starts_with("v_fma_mix")) {
    name += take_form(syntax, "op_sel_hi");
    if (replace(name, "mixhi", "mixlo")) syntax.operands.at(0) += ".h";
  }
  if (name.ends_with("_iu8")) name += take_form(syntax, "neg_lo");
  // In these sources an inline float means a half, but the rows would read it as a whole word.
  for (std::size_t index = 1; name.starts_with("v_dot2") && index < 3; ++index) {
    if (syntax.operands.at(index).find('.') != name.npos) return std::nullopt;
  }

  const Operation* operation = find_with_clamp(syntax, name);
  if (operation == nullptr && unwrap(name, "v_cmp_")) {
    const Comparison comparison = find_comparison(name);
    operation = comparison.operation;
    syntax.operands.push_back(join(comparison.relations));
  }
  if (operation == nullptr || operation->vector == nullptr) return std::nullopt;

  VectorStep step = bind_operands(*operation, syntax.operands);
  check_width(step.result);
  for (const Operand& source : step.sources) check_width(source);
  step.flags_set_exec = sets_exec;
  step.clamps = take_float_clamp(syntax, step);
  step.uses_denormal_mode = !name.starts_with("v_cmp_class");
  if (dpp) {
    if (step.sources[0].kind != Operand::vgpr || step.sources[0].words != 1) return std::nullopt;
    step.shuffle.emplace(syntax);
  }
  if (sdwa) {
    take_sdwa(syntax, step);
  } else {
    // On gfx9, the 16-bit instructions that predate op_sel clear the upper half.
    const bool predates_op_sel = has_short_encoding || name.find("legacy") != std::string::npos;
    take_halves(syntax, step, architecture.major >= 10 || !predates_op_sel);
  }
  return step;
}

// Narrows a packed operand to one of its two elements.
void select_element(Operand& operand, bool high) {
  if (operand.type.width == 16) {
    operand.field = high ? high_half : low_half;
  } else if (operand.kind == Operand::constant) {
    operand.value >>= high ? 32 : 0;
  } else {
    if (operand.words != 2) give_up("an operand has the wrong number of registers");
    operand.index += high ? 1 : 0;
    operand.words = 1;
  }
}

// A packed instruction is the plain one twice, once for each element of its result.
VectorStep decode_element(Syntax& syntax, VectorStep step, bool high) {
  const std::vector<i64> selects = syntax.take_list(high ? "op_sel_hi" : "op_sel");
  const std::vector<i64> negations = syntax.take_list(high ? "neg_hi" : "neg_lo");
  for (std::size_t index = 0; index < step.operation->sources.size(); ++index) {
    select_element(step.sources[index], selects.empty() ? high : selects.at(index) != 0);
    step.sources[index].negate = !negations.empty() && negations.at(index) != 0;
  }
  select_element(step.result, high);
  step.keeps_other_bits = true;
  return step;
}

Action decode_packed(Syntax& syntax, const std::string& name) {
  const Operation* const operation = find_with_clamp(syntax, name);
  if (operation == nullptr) return {};
  VectorStep whole = bind_operands(*operation, syntax.operands);
  whole.clamps = take_float_clamp(syntax, whole);
  const VectorStep low = decode_element(syntax, whole, false);
  return paired(low, decode_element(syntax, whole, true));
}

VectorStep move_step(const std::string& to, const std::string& from,
                     const std::string& name = "v_mov_b32") {
  return bind_operands(*find_operation(name), {to, from});
}

Action decode_swap(Syntax& syntax, const std::string& move) {
  syntax.expect_operands(2);
  const auto step = [&](std::size_t to) {
    VectorStep one = move_step(syntax.operands[to], syntax.operands[1 - to], move);
    take_halves(syntax, one, true);
    return one;
  };
  return paired(step(0), step(1));
}

Action decode_indexed_move(const Syntax& syntax, unsigned operands) {
  syntax.expect_operands(2);
  return [step = move_step(syntax.operands[0], syntax.operands[1]), operands](Wave& wave) {
    run_indexed(step, wave, operands, wave.sgprs[m0_register]);
  };
}

// Takes the low element of its result from the first source, and the high one from the second.
Action decode_packed_move(Syntax& syntax) {
  syntax.expect_operands(3);
  std::vector<i64> selects = syntax.take_list("op_sel");
  selects.resize(2);
  const auto element = [&](std::size_t index) {
    VectorStep step = move_step(syntax.operands[0], syntax.operands[1 + index]);
    select_element(step.result, index == 1);
    select_element(step.sources[0], selects[index] != 0);
    return step;
  };
  return paired(element(0), element(1));
}

}  // namespace

Action decode_vector(Syntax& syntax, const Architecture& architecture) {
  std::string name = syntax.mnemonic;
  if (name == "v_pk_mov_b32") return decode_packed_move(syntax);
  if (replace(name, "v_pk_", "v_")) return decode_packed(syntax, name);
  if (name == "v_swap_b32") return decode_swap(syntax, "v_mov_b32");
  if (name.starts_with("v_swap_b16")) return decode_swap(syntax, "v_mov_b16");
  if (name.starts_with("v_movrels_b32_e")) return decode_indexed_move(syntax, indexes_source);
  if (name.starts_with("v_movreld_b32_e")) return decode_indexed_move(syntax, indexes_result);
  const std::optional<VectorStep> step = decode_step(syntax, architecture);
  return step ? single(*step) : Action{};
}

Action decode_dual(Syntax& first, Syntax& second, const Architecture& architecture) {
  const std::optional<VectorStep> x = decode_step(first, architecture);
  const std::optional<VectorStep> y = decode_step(second, architecture);
  return x && y ? paired(*x, *y) : Action{};
}

}  // namespace hipsim

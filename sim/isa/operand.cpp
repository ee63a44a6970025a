#include "isa/operand.hpp"

#include <cctype>

#include "isa/floats.hpp"
#include "isa/syntax.hpp"

namespace hipsim {
namespace {

struct RegisterFile {
  std::string_view prefix;
  Operand::Kind kind;
  u16 first;
  u16 count;
};

constexpr auto register_files = std::to_array<RegisterFile>({
    {"s", Operand::sgpr, 0, vcc_register},
    {"ttmp", Operand::sgpr, first_ttmp_register, 16},
    {"v", Operand::vgpr, 0, first_accumulator},
    {"a", Operand::vgpr, first_accumulator, first_accumulator},
});

struct NamedRegister {
  std::string_view name;
  u16 index;
  u8 words;
};

constexpr auto named_registers = std::to_array<NamedRegister>({
    {"vcc", vcc_register, 2},
    {"vcc_lo", vcc_register, 1},
    {"vcc_hi", vcc_register + 1, 1},
    {"exec", exec_register, 2},
    {"exec_lo", exec_register, 1},
    {"exec_hi", exec_register + 1, 1},
    {"flat_scratch", flat_scratch_register, 2},
    {"flat_scratch_lo", flat_scratch_register, 1},
    {"flat_scratch_hi", flat_scratch_register + 1, 1},
    {"m0", m0_register, 1},
    {"src_scc", scc_register, 1},
});

constexpr auto named_constants = std::to_array<std::pair<std::string_view, u64>>({
    {"null", 0},
    {"off", 0},
    {"src_shared_base", shared_aperture},
    {"src_private_base", private_aperture},
});

constexpr auto inline_floats = std::to_array<std::pair<std::string_view, double>>({
    {"0.5", 0.5},
    {"1.0", 1.0},
    {"2.0", 2.0},
    {"4.0", 4.0},
    {"0.15915494", 0.15915494309189532},
    {"0.15915494309189532", 0.15915494309189532},
});

u64 parse_constant(std::string text, Type type) {
  for (const auto& [name, value] : named_constants) {
    if (text == name) return value;
  }
  for (const auto& [name, magnitude] : inline_floats) {
    if (text != name && text != join('-', name)) continue;
    const double value = text == name ? magnitude : -magnitude;
    if (type.width == 16 && type.kind == Type::floating) return to_bits(Half(value));
    return type.width == 64 ? to_bits(value) : to_bits(static_cast<float>(value));
  }
  unwrap(text, "lit(", ")");
  const auto value = static_cast<u64>(parse_integer(text));
  // Inline integers are printed in decimal. A literal has 32 bits, however wide its operand is.
  if (type.width != 64 || !text.starts_with("0x") || value >> 32 != 0) return value;
  if (type.kind == Type::floating) return value << 32;
  return type.kind == Type::signed_integer ? static_cast<u64>(sign_extend(value, 32)) : value;
}

}  // namespace

bool parse_register(const std::string& text, Operand& operand) {
  for (const NamedRegister& named : named_registers) {
    if (text != named.name) continue;
    operand.kind = Operand::sgpr;
    operand.index = named.index;
    operand.words = named.words;
    return true;
  }
  for (const RegisterFile& file : register_files) {
    std::string range = text;
    if (!unwrap(range, file.prefix)) continue;
    if (!unwrap(range, "[", "]") && std::isdigit(range[0]) == 0) continue;
    const std::vector<std::string> ends = split(range, ':');
    const i64 first = parse_integer(ends.at(0));
    const i64 last = parse_integer(ends.back());
    if (first < 0 || last < first || last >= file.count) return false;
    operand.kind = file.kind;
    operand.index = static_cast<u16>(file.first + first);
    operand.words = static_cast<u8>(last - first + 1);
    return true;
  }
  return false;
}

Operand parse_operand(std::string text, Type type) {
  Operand operand{.type = type};
  const bool number = text.size() > 1 && std::isdigit(text[1]) != 0;
  operand.negate = unwrap(text, "neg(", ")") || (!number && unwrap(text, "-"));
  operand.absolute = unwrap(text, "|", "|");
  const bool sign_extended = unwrap(text, "sext(", ")");
  if (unwrap(text, "", ".l")) operand.field = low_half;
  if (unwrap(text, "", ".h")) operand.field = high_half;
  operand.field.sign_extend = sign_extended;
  if (!parse_register(text, operand)) operand.value = parse_constant(text, type);
  return operand;
}

Operand parse_plain(const std::string& text, Type type) {
  const Operand operand = parse_operand(text, type);
  if (operand.modified()) give_up("unknown operand '", text, "'");
  return operand;
}

Operand parse_scalar(const std::string& text, Type type) {
  const Operand operand = parse_plain(text, type);
  if (operand.kind == Operand::vgpr) give_up("expected a scalar operand, not '", text, "'");
  return operand;
}

Operand parse_vgpr(const std::string& text, unsigned words) {
  const Operand operand = parse_plain(text);
  if (operand.kind != Operand::vgpr || operand.words != words) {
    give_up("expected ", words, " vector registers, not '", text, "'");
  }
  return operand;
}

}  // namespace hipsim

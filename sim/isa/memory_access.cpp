// Decodes loads, stores and atomics, whose spelling and order of operands vary with the segment.
#include "isa/atomic.hpp"
#include "isa/decode.hpp"
#include "isa/transfer.hpp"

namespace hipsim {
namespace {

struct Family {
  std::string_view prefix;
  Segment segment;
  // How many operands follow the data: a base register, or a descriptor and an offset.
  std::size_t scalar_operands;
};

constexpr auto families = std::to_array<Family>({
    {"global_", Segment::global, 1},
    {"flat_", Segment::flat, 0},
    {"ds_", Segment::lds, 0},
    {"scratch_", Segment::scratch, 1},
    {"buffer_", Segment::buffer, 2},
});

struct Format {
  std::string_view names;
  unsigned size;
  bool sign_extends = false;
};

constexpr auto formats = std::to_array<Format>({
    {"ubyte byte u8 b8", 1},
    {"sbyte i8", 1, true},
    {"ushort short u16 b16", 2},
    {"sshort i16", 2, true},
    {"dword b32", 4},
    {"dwordx2 b64", 8},
    {"dwordx3 b96", 12},
    {"dwordx4 b128", 16},
    {"dwordx8 b256", 32},
    {"dwordx16 b512", 64},
});

const Format& find_format(const std::string& name) {
  for (const Format& format : formats) {
    for (const std::string& known : split(format.names, ' ')) {
      if (known == name) return format;
    }
  }
  give_up("unknown instruction");
}

// Weak memory reads these for itself. Returns whether they ask for system scope.
bool take_cache_policy(Syntax& syntax) {
  for (const char* const name : {"glc", "slc", "dlc", "scc", "sc0", "nt", "th"}) syntax.take(name);
  const bool sc1 = syntax.take_flag("sc1");
  return syntax.take("scope") == "SCOPE_SYS" || sc1;
}

// Narrows a list of registers to one of its halves.
Operand half_of(Operand operand, unsigned half) {
  operand.words /= 2;
  operand.index += half * operand.words;
  return operand;
}

// Removes the operands that make up the address, and leaves the result and the data.
Addressing take_addressing(Syntax& syntax, const Family& family, bool has_result) {
  std::vector<std::string>& operands = syntax.operands;
  const bool has_data = family.segment == Segment::buffer && operands.size() == 4;
  const std::size_t position = has_result || has_data ? 1 : 0;
  if (operands.size() <= position + family.scalar_operands) give_up("too few operands");
  Addressing addressing{family.segment, parse_plain(operands[position])};
  if (family.scalar_operands >= 1) addressing.scalar = parse_scalar(operands.back());
  if (family.scalar_operands == 2) {
    addressing.descriptor = parse_scalar(operands[operands.size() - 2]);
    const bool has_offset = syntax.take_flag("offen");
    // An index counts in strides, and only a buffer without one is known.
    if (syntax.take_flag("idxen"))
      addressing.vector = has_offset ? half_of(addressing.vector, 1) : Operand{};
  }
  operands.resize(operands.size() - family.scalar_operands);
  operands.erase(operands.begin() + static_cast<std::ptrdiff_t>(position));
  return addressing;
}

Action decode_atomic(Syntax& syntax, const Family& family, std::string name,
                     const Settings& settings) {
  const bool in_lds = family.segment == Segment::lds;
  const bool in_buffer = family.segment == Segment::buffer;
  const bool returns = in_lds      ? replace(name, "_rtn", "")
                       : in_buffer ? buffer_atomic_returns(syntax)
                                   : syntax.operands.size() == 3 + family.scalar_operands;
  const AtomicOperation* const operation = find_atomic(name);
  if (operation == nullptr) return {};

  AtomicStep step{operation, &settings, take_addressing(syntax, family, returns)};
  step.offset = syntax.take_number("offset");
  step.system_scope = take_cache_policy(syntax);
  const unsigned words = operation->words();
  const bool has_second = name.starts_with("cmp") || name.starts_with("mskor");
  step.addressing.size = 4 * words;
  const bool names_result = returns && !in_buffer;
  syntax.expect_operands((names_result ? 2 : 1) + (has_second && in_lds ? 1 : 0));
  auto text = syntax.operands.begin();
  if (names_result) step.result = parse_vgpr(*text++, words);
  if (has_second && !in_lds) {
    const Operand both = parse_vgpr(*text, 2 * words);
    step.data = half_of(both, 0);
    step.second = half_of(both, 1);
  } else {
    step.data = parse_vgpr(*text++, words);
    if (has_second) step.second = parse_vgpr(*text, words);
  }
  // A buffer atomic's result replaces its data.
  if (in_buffer && returns) step.result = step.data;
  // Only this one names the value to compare with first.
  if (name.starts_with("cmpst_")) std::swap(step.data, step.second);
  return step;
}

// `name` is what follows "load" or "store", such as "_dword", "2st64_b32" or "_d16_hi_u8".
Action decode_transfer(Syntax& syntax, const Family& family, std::string name, bool stores) {
  const bool two_addresses = unwrap(name, "2") || unwrap(name, "_2addr");
  const i64 stride = unwrap(name, "st64") || unwrap(name, "_stride64") ? 64 : 1;
  const bool to_lds = unwrap(name, "_lds") || syntax.take_flag("lds");
  Field field;
  if (replace(name, "_d16", "")) field = replace(name, "_hi", "") ? high_half : low_half;
  unwrap(name, "_");
  const Format& format = find_format(name);
  const unsigned words = (format.size + 3) / 4;

  TransferStep step{take_addressing(syntax, family, !stores && !to_lds), stores, format.size,
                    format.sign_extends};
  step.addressing.size = format.size;
  take_cache_policy(syntax);
  if (to_lds) {
    const bool is_from_memory =
        family.segment == Segment::global || family.segment == Segment::buffer;
    if (!is_from_memory || (format.size != 4 && format.size != 16)) return {};
    syntax.expect_operands(0);
    step.parts[0].offset = syntax.take_number("offset");
    step.to_lds = true;
    return step;
  }
  syntax.expect_operands(two_addresses && stores ? 2 : 1);
  if (!two_addresses) {
    step.parts[0] = {syntax.take_number("offset"), parse_vgpr(syntax.operands[0], words)};
    step.parts[0].data.field = field;
    return step;
  }
  step.part_count = 2;
  for (unsigned part = 0; part < 2; ++part) {
    step.parts[part] = {syntax.take_number(join("offset", part)) * stride * format.size,
                        stores ? parse_vgpr(syntax.operands[part], words)
                               : half_of(parse_vgpr(syntax.operands[0], 2 * words), part)};
  }
  return step;
}

Action decode_scalar_load(Syntax& syntax, const Format& format) {
  syntax.expect_operands(3);
  take_cache_policy(syntax);
  const std::vector<std::string>& operands = syntax.operands;
  const ScalarLoadStep step{parse_scalar(operands[0]),
                            parse_scalar(operands[1]),
                            parse_scalar(operands[2]),
                            syntax.take_number("offset"),
                            format.size,
                            format.sign_extends};
  if (step.result.kind != Operand::sgpr) give_up("unknown operand '", operands[0], "'");
  return step;
}

}  // namespace

Action decode_memory(Syntax& syntax, const Settings& settings) {
  std::string name = syntax.mnemonic;
  if (unwrap(name, "s_load_")) return decode_scalar_load(syntax, find_format(name));
  for (const Family& family : families) {
    if (!unwrap(name, family.prefix)) continue;
    if (unwrap(name, "atomic_") || name.starts_with("storexchg")) {
      return decode_atomic(syntax, family, name, settings);
    }
    const bool stores = unwrap(name, "store") || unwrap(name, "write");
    if (stores || unwrap(name, "load") || unwrap(name, "read")) {
      return decode_transfer(syntax, family, name, stores);
    }
    return decode_atomic(syntax, family, name, settings);
  }
  return {};
}

}  // namespace hipsim

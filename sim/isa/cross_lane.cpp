// Instructions and modifiers that move values between lanes.
#include "isa/cross_lane.hpp"

#include "isa/decode.hpp"
#include "isa/operand.hpp"

namespace hipsim {
namespace {

constexpr int no_lane = max_lanes;

// A row is 16 lanes.
int in_row(int lane, int column) {
  return column >= 0 && column < 16 ? (lane & ~15) + column : no_lane;
}

using Pattern = int (*)(int lane, int amount);

constexpr auto patterns = std::to_array<std::pair<const char*, Pattern>>({
    {"quad_perm", [](int lane, int picks) { return (lane & ~3) + (picks >> 2 * (lane & 3) & 3); }},
    {"dpp8", [](int lane, int picks) { return (lane & ~7) + (picks >> 3 * (lane & 7) & 7); }},
    {"row_shl", [](int lane, int count) { return in_row(lane, lane % 16 + count); }},
    {"row_shr", [](int lane, int count) { return in_row(lane, lane % 16 - count); }},
    {"row_ror", [](int lane, int count) { return in_row(lane, (lane - count) & 15); }},
    {"row_xmask", [](int lane, int mask) { return lane ^ mask; }},
    {"row_share", in_row},
    {"row_newbcast", in_row},
    {"row_mirror", [](int lane, int) { return lane ^ 15; }},
    {"row_half_mirror", [](int lane, int) { return lane ^ 7; }},
    {"wave_shl", [](int lane, int) { return lane + 1; }},
    {"wave_shr", [](int lane, int) { return lane > 0 ? lane - 1 : no_lane; }},
    {"wave_rol", [](int lane, int) { return (lane + 1) & 63; }},
    {"wave_ror", [](int lane, int) { return (lane - 1) & 63; }},
    {"row_bcast", [](int lane, int last) { return lane > last ? (lane & ~last) - 1 : no_lane; }},
});

// A list of four or eight lanes is packed into one number, as in the encoding.
int take_amount(Syntax& syntax, const std::string& modifier) {
  const std::vector<i64> items = syntax.take_list(modifier);
  i64 amount = 0;
  for (std::size_t index = 0; index < items.size(); ++index) {
    amount |= items[index] << (index * (items.size() == 8 ? 3 : 2));
  }
  return static_cast<int>(amount);
}

bool has_lane(u64 mask, unsigned lane) { return lane < max_lanes && (mask >> lane & 1) != 0; }

Action decode_read_lane(const Syntax& syntax, bool first_active) {
  syntax.expect_operands(first_active ? 2 : 3);
  const Operand result = parse_scalar(syntax.operands[0]);
  const Operand source = parse_plain(syntax.operands[1]);
  const Operand chosen = first_active ? Operand{} : parse_scalar(syntax.operands[2]);
  return [=](Wave& wave) {
    // With no lane active the count is 64, which wraps to lane 0 as it should.
    const u64 lane = first_active ? std::countr_zero(wave.exec()) : read_scalar(wave, chosen);
    write_scalar(wave, result, read_lane(wave, source, lane & (wave.size - 1)));
  };
}

Action decode_write_lane(const Syntax& syntax) {
  syntax.expect_operands(3);
  const Operand result = parse_vgpr(syntax.operands[0]);
  const Operand source = parse_scalar(syntax.operands[1]);
  const Operand chosen = parse_scalar(syntax.operands[2]);
  return [=](Wave& wave) {
    const u64 lane = read_scalar(wave, chosen) & (wave.size - 1);
    write_lane(wave, result, lane, read_scalar(wave, source));
  };
}

// Each lane picks a lane of its own row, or with `other_row` set to 16, of the neighbouring one.
Action decode_permute_rows(Syntax& syntax, unsigned other_row) {
  syntax.expect_operands(4);
  const Operand result = parse_vgpr(syntax.operands[0]);
  const Operand source = parse_vgpr(syntax.operands[1]);
  const Operand low_picks = parse_scalar(syntax.operands[2]);
  const Operand high_picks = parse_scalar(syntax.operands[3]);
  std::vector<i64> flags = syntax.take_list("op_sel");
  flags.resize(2);
  const bool reads_inactive = flags[0] != 0;
  const bool missing_reads_zero = flags[1] != 0;
  return [=](Wave& wave) {
    const u64 picks = (read_scalar(wave, low_picks) & low_bits(32)) | read_scalar(wave, high_picks)
                                                                          << 32;
    const Lanes values = wave.vgprs[source.index];
    for_each_lane(wave.exec(), [&](unsigned lane) {
      const unsigned from = ((lane & ~15U) ^ other_row) + bit_field(picks, 4 * (lane & 15), 4);
      const bool readable = reads_inactive || has_lane(wave.exec(), from);
      if (readable || missing_reads_zero) {
        write_lane(wave, result, lane, readable ? values[from] : 0);
      }
    });
  };
}

// ds_bpermute pulls from the lane that an address names, and ds_permute pushes to it.
Action decode_permute(Syntax& syntax, bool pulls, const Architecture& architecture) {
  syntax.expect_operands(3);
  const Operand result = parse_vgpr(syntax.operands[0]);
  const Operand address = parse_vgpr(syntax.operands[1]);
  const Operand source = parse_vgpr(syntax.operands[2]);
  const i64 offset = syntax.take_number("offset");
  // gfx10 and gfx11 run a wave of 64 as two halves, which cannot reach each other.
  const unsigned reach = architecture.major == 10 || architecture.major == 11 ? 32 : 64;
  return [=](Wave& wave) {
    const u64 exec = wave.exec();
    const unsigned within = std::min(wave.size, reach) - 1;
    Lanes values{};
    for_each_lane(exec, [&](unsigned lane) {
      const unsigned other =
          (lane & ~within) | ((read_lane(wave, address, lane) + offset) / 4 & within);
      const unsigned from = pulls ? other : lane;
      if (has_lane(exec, from)) values[pulls ? lane : other] = wave.vgprs[source.index][from];
    });
    for_each_lane(exec, [&](unsigned lane) { write_lane(wave, result, lane, values[lane]); });
  };
}

// Takes the words in a modifier such as offset:swizzle(BROADCAST,32,15).
i64 swizzled_lane(const std::vector<std::string>& words, unsigned lane) {
  const std::string& mode = words.at(0);
  const auto number = [&](std::size_t index) { return parse_integer(words.at(index)); };
  if (mode == "QUAD_PERM") return (lane & ~3) + number(1 + lane % 4);
  if (mode == "BROADCAST") return lane - lane % number(1) + number(2);
  if (mode == "SWAP") return lane ^ number(1);
  if (mode == "REVERSE") return lane ^ (number(1) - 1);
  if (mode != "BITMASK_PERM") give_up("unknown swizzle ", mode);
  // In quotes, each of the lane's five bits is cleared (0), set (1), inverted (i) or preserved (p).
  for (unsigned bit = 0; bit < 5; ++bit) {
    const char change = words.at(1).at(5 - bit);
    if (change == '0' || change == '1') lane &= ~(1U << bit);
    if (change == '1' || change == 'i') lane ^= 1U << bit;
  }
  return lane;
}

// A lane whose source is inactive gets 0.
Action decode_swizzle(Syntax& syntax) {
  syntax.expect_operands(2);
  const Operand result = parse_vgpr(syntax.operands[0]);
  const Operand source = parse_vgpr(syntax.operands[1]);
  std::string pattern = syntax.take("offset").value_or("BROADCAST,32,0");
  unwrap(pattern, "swizzle(", ")");
  const std::vector<std::string> words = split(pattern, ',');
  std::array<u8, max_lanes> from{};
  for (unsigned lane = 0; lane < max_lanes; ++lane) from[lane] = swizzled_lane(words, lane);
  return [=](Wave& wave) {
    const Lanes values = wave.vgprs[source.index];
    for_each_lane(wave.exec(), [&](unsigned lane) {
      write_lane(wave, result, lane, has_lane(wave.exec(), from[lane]) ? values[from[lane]] : 0);
    });
  };
}

// It reads inactive lanes too, and does nothing in a wave of 32.
Action decode_swap_halves(const Syntax& syntax) {
  syntax.expect_operands(2);
  const Operand result = parse_vgpr(syntax.operands[0]);
  const Operand source = parse_vgpr(syntax.operands[1]);
  return [=](Wave& wave) {
    const Lanes values = wave.vgprs[source.index];
    for_each_lane(wave.size == 64 ? wave.exec() : 0,
                  [&](unsigned lane) { write_lane(wave, result, lane, values[lane ^ 32]); });
  };
}

}  // namespace

LaneShuffle::LaneShuffle(Syntax& syntax)
    : missing_reads_zero_(syntax.take_flag("bound_ctrl") || syntax.modifiers.contains("dpp8")),
      reads_inactive_(syntax.take_number("fi") != 0) {
  const i64 rows = syntax.take_number("row_mask", 15);
  const i64 banks = syntax.take_number("bank_mask", 15);
  for (const auto& [name, pattern] : patterns) {
    if (!syntax.modifiers.contains(name)) continue;
    const int amount = take_amount(syntax, name);
    for (int lane = 0; lane < static_cast<int>(max_lanes); ++lane) {
      source_lanes_[lane] = static_cast<u8>(pattern(lane, amount));
      enabled_ |= static_cast<u64>(rows >> (lane / 16) & banks >> (lane / 4 % 4) & 1) << lane;
    }
    return;
  }
  give_up("unknown DPP control");
}

u64 LaneShuffle::apply(const Wave& wave, const Lanes& source, Lanes& shuffled) const {
  const u64 readable = reads_inactive_ ? wave.all_lanes() : wave.exec();
  u64 found = 0;
  for (unsigned lane = 0; lane < wave.size; ++lane) {
    const bool present = has_lane(readable, source_lanes_[lane]);
    shuffled[lane] = present ? source[source_lanes_[lane]] : 0;
    found |= u64{present} << lane;
  }
  return wave.exec() & enabled_ & (missing_reads_zero_ ? wave.all_lanes() : found);
}

Action decode_cross_lane(Syntax& syntax, const Architecture& architecture) {
  const std::string& name = syntax.mnemonic;
  if (name == "v_readfirstlane_b32") return decode_read_lane(syntax, true);
  if (name == "v_readlane_b32") return decode_read_lane(syntax, false);
  if (name == "v_writelane_b32") return decode_write_lane(syntax);
  if (name == "v_permlane16_b32") return decode_permute_rows(syntax, 0);
  if (name == "v_permlanex16_b32") return decode_permute_rows(syntax, 16);
  if (name == "v_permlane64_b32") return decode_swap_halves(syntax);
  if (name == "ds_bpermute_b32") return decode_permute(syntax, true, architecture);
  if (name == "ds_permute_b32") return decode_permute(syntax, false, architecture);
  if (name == "ds_swizzle_b32") return decode_swizzle(syntax);
  return {};
}

}  // namespace hipsim

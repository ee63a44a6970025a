// The vector ALU's integer operations. A flag is the lane's bit of VCC or of another mask.
#include <limits>

#include "isa/bits.hpp"

namespace hipsim {
namespace {

u64 unsigned24(u32 value) { return value & 0xffffff; }
i64 signed24(u32 value) { return sign_extend(value, 24); }

template <class T>
T saturate(i64 exact) {
  using Limits = std::numeric_limits<T>;
  return static_cast<T>(std::clamp<i64>(exact, Limits::min(), Limits::max()));
}

// Selectors 0 to 7 pick a byte, 8 to 11 spread the sign of a half, 12 is zero and the rest ones.
u32 permute_bytes(u32 high, u32 low, u32 selectors) {
  const u64 bytes = u64{high} << 32 | low;
  u64 result = 0;
  for (unsigned shift = 0; shift < 32; shift += 8) {
    const unsigned selector = selectors >> shift & 0xff;
    u64 byte = selector == 12 ? 0 : 0xff;
    if (selector < 8) {
      byte = bit_field(bytes, 8 * selector, 8);
    } else if (selector < 12) {
      byte *= bit_field(bytes, 16 * (selector - 8) + 15, 1);
    }
    result |= byte << shift;
  }
  return static_cast<u32>(result);
}

u32 count_below(u32 mask, LaneIndex lane, unsigned first_lane) {
  static constexpr auto lanes_below = [] {
    std::array<std::array<u32, max_lanes>, 2> halves{};
    for (unsigned index = 0; index < max_lanes; ++index) {
      halves[0][index] = static_cast<u32>(low_bits(index));
      halves[1][index] = static_cast<u32>(low_bits(index) >> 32);
    }
    return halves;
  }();
  return count_ones(mask & lanes_below[first_lane / 32][static_cast<u32>(lane)]);
}

// Bit 4a + 2b + c of the table is the result for those three bits.
u32 by_truth_table(u32 a, u32 b, u32 c, u32 table) {
  u32 result = 0;
  for (unsigned row = 0; row < 8; ++row) {
    const u32 matches =
        ((row & 4) != 0 ? a : ~a) & ((row & 2) != 0 ? b : ~b) & ((row & 1) != 0 ? c : ~c);
    result |= matches & -(table >> row & 1);
  }
  return result;
}

// Adds up the products of the elements that are packed in two words.
template <class T>
i64 dot(u32 a, u32 b, i64 total) {
  for (unsigned shift = 0; shift < 32; shift += 8 * sizeof(T)) {
    total += i64{static_cast<T>(a >> shift)} * static_cast<T>(b >> shift);
  }
  return total;
}

template <class T>
void add_dot(VectorRows t, std::string_view names) {
  using Total = std::conditional_t<std::is_signed_v<T>, i32, u32>;
  for (const std::string& name : split(names, ' ')) {
    t.add(name, [](u32 a, u32 b, Total c) { return static_cast<Total>(dot<T>(a, b, c)); });
    t.add(name + "+clamp", [](u32 a, u32 b, Total c) { return saturate<Total>(dot<T>(a, b, c)); });
  }
}

// What exists for 16 and 32 bits, signed and unsigned.
template <class T>
void add_typed(VectorRows t) {
  t.set_suffix(join(std::is_signed_v<T> ? 'i' : 'u', 8 * sizeof(T)));
  t.add("v_add_# v_add_nc_#", [](T a, T b) { return static_cast<T>(i64{a} + b); });
  t.add("v_sub_# v_sub_nc_#", [](T a, T b) { return static_cast<T>(i64{a} - b); });
  t.add("v_subrev_# v_subrev_nc_#", [](T a, T b) { return static_cast<T>(i64{b} - a); });
  t.add("v_add_#+clamp v_add_nc_#+clamp", [](T a, T b) { return saturate<T>(i64{a} + b); });
  t.add("v_sub_#+clamp v_sub_nc_#+clamp", [](T a, T b) { return saturate<T>(i64{a} - b); });
  t.add("v_subrev_#+clamp v_subrev_nc_#+clamp", [](T a, T b) { return saturate<T>(i64{b} - a); });
  t.add("v_min_#", [](T a, T b) { return std::min(a, b); });
  t.add("v_max_#", [](T a, T b) { return std::max(a, b); });
  t.add("v_min3_#", [](T a, T b, T c) { return std::min(std::min(a, b), c); });
  t.add("v_max3_#", [](T a, T b, T c) { return std::max(std::max(a, b), c); });
  t.add("v_minmax_#", [](T a, T b, T c) { return std::max(std::min(a, b), c); });
  t.add("v_maxmin_#", [](T a, T b, T c) { return std::min(std::max(a, b), c); });
  t.add("v_med3_#", [](T a, T b, T c) { return T{std::clamp(c, std::min(a, b), std::max(a, b))}; });
}

// What exists for 16, 32 and 64 bits.
template <class T>
void add_moves_and_shifts(VectorRows t) {
  using Count = std::conditional_t<sizeof(T) == 2, u16, u32>;
  t.set_suffix(std::to_string(8 * sizeof(T)));
  t.add("v_mov_b# v_accvgpr_read_b# v_accvgpr_write_b# v_accvgpr_mov_b#", [](T a) { return a; });
  t.add("v_lshlrev_b#", [](Count count, T a) { return shift_left(a, count); });
  t.add("v_lshrrev_b#", [](Count count, T a) { return shift_right(a, count); });
  t.add("v_ashrrev_i#", [](Count count, std::make_signed_t<T> a) { return shift_right(a, count); });
}

// What exists for 16 and 32 bits.
template <class T>
void add_bitwise(VectorRows t) {
  t.set_suffix(std::to_string(8 * sizeof(T)));
  t.add("v_cndmask_b#", [](T a, T b, bool second) { return second ? b : a; });
  t.add("v_not_b#", [](T a) -> T { return ~a; });
  t.add("v_and_b#", [](T a, T b) -> T { return a & b; });
  t.add("v_or_b#", [](T a, T b) -> T { return a | b; });
  t.add("v_xor_b#", [](T a, T b) -> T { return a ^ b; });
}

void add_sums(VectorRows t) {
  t.add("v_add_co_u32", [](u32 a, u32 b) { return add_with_carry(a, b, false); });
  t.add("v_sub_co_u32", [](u32 a, u32 b) { return subtract_with_borrow(a, b, false); });
  t.add("v_subrev_co_u32", [](u32 a, u32 b) { return subtract_with_borrow(b, a, false); });
  t.add("v_addc_co_u32 v_add_co_ci_u32",
        [](u32 a, u32 b, bool c) { return add_with_carry(a, b, c); });
  t.add("v_subb_co_u32 v_sub_co_ci_u32",
        [](u32 a, u32 b, bool c) { return subtract_with_borrow(a, b, c); });
  t.add("v_subbrev_co_u32 v_subrev_co_ci_u32",
        [](u32 a, u32 b, bool c) { return subtract_with_borrow(b, a, c); });
  t.add("v_add3_u32", [](u32 a, u32 b, u32 c) { return a + b + c; });
  t.add("v_bitop3_b32",
        [](u32 a, u32 b, u32 c, u32 table) { return by_truth_table(a, b, c, table); });
  t.add("v_bitop3_b16", [](u16 a, u16 b, u16 c, u32 table) {
    return static_cast<u16>(by_truth_table(a, b, c, table));
  });
  t.add("v_xad_u32", [](u32 a, u32 b, u32 c) { return (a ^ b) + c; });
  t.add("v_sad_u32", [](u32 a, u32 b, u32 c) { return std::max(a, b) - std::min(a, b) + c; });
  t.add("v_add_lshl_u32", [](u32 a, u32 b, u32 count) { return shift_left(a + b, count); });
  t.add("v_lshl_add_u32", [](u32 a, u32 count, u32 c) { return shift_left(a, count) + c; });
  t.add("v_lshl_add_u64", [](u64 a, u32 count, u64 c) { return (a << (count & 7)) + c; });
}

void add_products(VectorRows t) {
  t.add("v_mul_lo_u16", [](u16 a, u16 b) { return static_cast<u16>(u32{a} * b); });
  t.add("v_mul_lo_u32", [](u32 a, u32 b) { return a * b; });
  t.add("v_mul_hi_u32", [](u32 a, u32 b) { return static_cast<u32>(u64{a} * b >> 32); });
  t.add("v_mul_hi_i32", [](i32 a, i32 b) { return static_cast<i32>(i64{a} * b >> 32); });
  t.add("v_mul_u32_u24", [](u32 a, u32 b) -> u32 { return unsigned24(a) * unsigned24(b); });
  t.add("v_mul_i32_i24", [](u32 a, u32 b) -> u32 { return signed24(a) * signed24(b); });
  t.add("v_mul_hi_u32_u24",
        [](u32 a, u32 b) -> u32 { return unsigned24(a) * unsigned24(b) >> 32; });
  t.add("v_mul_hi_i32_i24", [](u32 a, u32 b) -> u32 { return signed24(a) * signed24(b) >> 32; });
  t.add("v_mad_u16 v_mad_i16 v_mad_legacy_u16 v_mad_legacy_i16",
        [](u16 a, u16 b, u16 c) { return static_cast<u16>(u32{a} * b + c); });
  t.add("v_mad_u32_u16", [](u16 a, u16 b, u32 c) { return u32{a} * b + c; });
  t.add("v_mad_i32_i16", [](i16 a, i16 b, u32 c) { return static_cast<u32>(a * b) + c; });
  t.add("v_mad_u32_u24",
        [](u32 a, u32 b, u32 c) -> u32 { return unsigned24(a) * unsigned24(b) + c; });
  t.add("v_mad_i32_i24", [](u32 a, u32 b, u32 c) -> u32 { return signed24(a) * signed24(b) + c; });
  add_dot<i16>(t, "v_dot2_i32_i16 v_dot2c_i32_i16");
  add_dot<u16>(t, "v_dot2_u32_u16");
  add_dot<i8>(t, "v_dot4_i32_i8 v_dot4c_i32_i8 v_dot4_i32_iu8+110");
  add_dot<u8>(t, "v_dot4_u32_u8");
  t.add("v_mad_u64_u32 v_mad_co_u64_u32", [](u32 a, u32 b, u64 c) {
    const u64 total = u64{a} * b + c;
    return Flagged<u64>{total, total < c};
  });
  // The flag is bit 64 of the exact sum: its sign.
  t.add("v_mad_i64_i32 v_mad_co_i64_i32", [](i32 a, i32 b, i64 c) {
    i64 total = 0;
    const bool overflow = __builtin_add_overflow(i64{a} * b, c, &total);
    return Flagged<i64>{total, (total < 0) != overflow};
  });
}

void add_bit_manipulation(VectorRows t) {
  t.add("v_xnor_b32", [](u32 a, u32 b) { return ~(a ^ b); });
  t.add("v_or3_b32", [](u32 a, u32 b, u32 c) { return a | b | c; });
  t.add("v_xor3_b32", [](u32 a, u32 b, u32 c) { return a ^ b ^ c; });
  t.add("v_and_or_b32", [](u32 a, u32 b, u32 c) { return (a & b) | c; });
  t.add("v_lshl_or_b32", [](u32 a, u32 count, u32 c) { return shift_left(a, count) | c; });
  t.add("v_bfi_b32", [](u32 mask, u32 a, u32 b) { return (mask & a) | (~mask & b); });
  t.add("v_bfe_u32", [](u32 a, u32 first, u32 count) { return extract(a, first, count & 31); });
  t.add("v_bfe_i32", [](i32 a, u32 first, u32 count) { return extract(a, first, count & 31); });
  t.add("v_bfm_b32", [](u32 a, u32 b) { return shift_left(shift_left(1U, a) - 1, b); });
  t.add("v_alignbit_b32",
        [](u32 a, u32 b, u16 c) -> u32 { return (u64{a} << 32 | b) >> (c & 31); });
  t.add("v_alignbyte_b32",
        [](u32 a, u32 b, u16 c) -> u32 { return (u64{a} << 32 | b) >> (8 * (c & 3)); });
  t.add("v_perm_b32", [](u32 a, u32 b, u32 c) { return permute_bytes(a, b, c); });
  t.add("v_cvt_u32_u16", [](u16 a) { return u32{a}; });
  t.add("v_cvt_i32_i16", [](i16 a) { return i32{a}; });

  t.add("v_bfrev_b32", [](u32 a) { return reverse_bits(a); });
  t.add("v_bcnt_u32_b32", [](u32 a, u32 b) { return count_ones(a) + b; });
  t.add("v_ffbh_u32 v_clz_i32_u32", [](u32 a) { return leading_zeros(a); });
  t.add("v_ffbl_b32 v_ctz_i32_b32", [](u32 a) { return trailing_zeros(a); });
  t.add("v_ffbh_i32 v_cls_i32", [](i32 a) { return leading_sign_bits(a); });
  t.add("v_mbcnt_lo_u32_b32", [](u32 a, u32 b, LaneIndex i) { return count_below(a, i, 0) + b; });
  t.add("v_mbcnt_hi_u32_b32", [](u32 a, u32 b, LaneIndex i) { return count_below(a, i, 32) + b; });
}

}  // namespace

void add_integer_operations(VectorRows t) {
  add_typed<u16>(t);
  add_typed<i16>(t);
  add_typed<u32>(t);
  add_typed<i32>(t);
  add_moves_and_shifts<u16>(t);
  add_moves_and_shifts<u32>(t);
  add_moves_and_shifts<u64>(t);
  add_bitwise<u16>(t);
  add_bitwise<u32>(t);
  add_sums(t);
  add_products(t);
  add_bit_manipulation(t);
}

}  // namespace hipsim

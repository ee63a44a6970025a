// The scalar ALU's integer operations. A flag is SCC; an operation without one leaves SCC alone.
#include "isa/bits.hpp"

namespace hipsim {
namespace {

template <class T>
Flagged<T> nonzero(T value) {
  return {value, value != 0};
}

Flagged<i32> with_overflow(i64 exact) {
  return {static_cast<i32>(exact), exact != static_cast<i32>(exact)};
}

template <unsigned shift>
Flagged<u32> shift_and_add(u32 a, u32 b) {
  const u64 exact = (u64{a} << shift) + b;
  return {static_cast<u32>(exact), exact >> 32 != 0};
}

template <class T>
void add_sized(ScalarRows t) {
  using Signed = std::make_signed_t<T>;
  t.set_suffix(std::to_string(8 * sizeof(T)));
  t.add("s_mov_b#", [](T a) { return a; });
  t.add("s_cselect_b#", [](T a, T b, bool scc) { return scc ? a : b; });
  t.add("s_cmov_b#", [](T a, bool scc, T old) { return scc ? a : old; });

  t.add("s_not_b#", [](T a) { return nonzero<T>(~a); });
  t.add("s_and_b#", [](T a, T b) { return nonzero<T>(a & b); });
  t.add("s_or_b#", [](T a, T b) { return nonzero<T>(a | b); });
  t.add("s_xor_b#", [](T a, T b) { return nonzero<T>(a ^ b); });
  t.add("s_nand_b#", [](T a, T b) { return nonzero<T>(~(a & b)); });
  t.add("s_nor_b#", [](T a, T b) { return nonzero<T>(~(a | b)); });
  t.add("s_xnor_b#", [](T a, T b) { return nonzero<T>(~(a ^ b)); });
  t.add("s_andn2_b# s_and_not1_b#", [](T a, T b) { return nonzero<T>(a & ~b); });
  t.add("s_orn2_b# s_or_not1_b#", [](T a, T b) { return nonzero<T>(a | ~b); });

  t.add("s_lshl_b#", [](T a, u32 count) { return nonzero(shift_left(a, count)); });
  t.add("s_lshr_b#", [](T a, u32 count) { return nonzero(shift_right(a, count)); });
  t.add("s_ashr_i#", [](Signed a, u32 count) { return nonzero(shift_right(a, count)); });
  t.add("s_bfe_u#", [](T a, u32 b) { return nonzero(extract(a, b, b >> 16 & 0x7f)); });
  t.add("s_bfe_i#", [](Signed a, u32 b) { return nonzero(extract(a, b, b >> 16 & 0x7f)); });
  t.add("s_bfm_b#", [](u32 a, u32 b) { return shift_left<T>(shift_left<T>(1, a) - 1, b); });

  t.add("s_brev_b#", [](T a) { return reverse_bits(a); });
  t.add("s_bcnt0_i32_b#", [](T a) { return nonzero(std::popcount<T>(~a)); });
  t.add("s_bcnt1_i32_b#", [](T a) { return nonzero(std::popcount(a)); });
  t.add("s_ff1_i32_b# s_ctz_i32_b#", [](T a) { return trailing_zeros(a); });
  t.add("s_flbit_i32_b# s_clz_i32_u#", [](T a) { return leading_zeros(a); });
  t.add("s_bitset0_b#", [](u32 bit, T old) { return old & ~shift_left<T>(1, bit); });
  t.add("s_bitset1_b#", [](u32 bit, T old) { return old | shift_left<T>(1, bit); });
  t.add("s_bitcmp0_b#", [](T a, u32 bit) { return (shift_right(a, bit) & 1) == 0; });
  t.add("s_bitcmp1_b#", [](T a, u32 bit) { return (shift_right(a, bit) & 1) != 0; });
}

}  // namespace

void add_scalar_operations(ScalarRows t) {
  add_sized<u32>(t);
  add_sized<u64>(t);

  t.add("s_add_u32 s_add_co_u32", [](u32 a, u32 b) { return add_with_carry(a, b, false); });
  t.add("s_sub_u32 s_sub_co_u32", [](u32 a, u32 b) { return subtract_with_borrow(a, b, false); });
  t.add("s_addc_u32 s_add_co_ci_u32", [](u32 a, u32 b, bool c) { return add_with_carry(a, b, c); });
  t.add("s_subb_u32 s_sub_co_ci_u32",
        [](u32 a, u32 b, bool c) { return subtract_with_borrow(a, b, c); });
  t.add("s_add_i32 s_add_co_i32", [](i32 a, i32 b) { return with_overflow(i64{a} + b); });
  t.add("s_sub_i32 s_sub_co_i32", [](i32 a, i32 b) { return with_overflow(i64{a} - b); });
  t.add("s_add_nc_u64", [](u64 a, u64 b) { return a + b; });
  t.add("s_sub_nc_u64", [](u64 a, u64 b) { return a - b; });
  t.add("s_lshl1_add_u32", [](u32 a, u32 b) { return shift_and_add<1>(a, b); });
  t.add("s_lshl2_add_u32", [](u32 a, u32 b) { return shift_and_add<2>(a, b); });
  t.add("s_lshl3_add_u32", [](u32 a, u32 b) { return shift_and_add<3>(a, b); });
  t.add("s_lshl4_add_u32", [](u32 a, u32 b) { return shift_and_add<4>(a, b); });

  t.add("s_mul_i32", [](u32 a, u32 b) { return a * b; });
  t.add("s_mul_u64", [](u64 a, u64 b) { return a * b; });
  t.add("s_mul_hi_u32", [](u32 a, u32 b) { return static_cast<u32>(u64{a} * b >> 32); });
  t.add("s_mul_hi_i32", [](i32 a, i32 b) { return static_cast<i32>(i64{a} * b >> 32); });

  t.add("s_min_u32", [](u32 a, u32 b) { return Flagged<u32>{std::min(a, b), a < b}; });
  t.add("s_min_i32", [](i32 a, i32 b) { return Flagged<i32>{std::min(a, b), a < b}; });
  t.add("s_max_u32", [](u32 a, u32 b) { return Flagged<u32>{std::max(a, b), a > b}; });
  t.add("s_max_i32", [](i32 a, i32 b) { return Flagged<i32>{std::max(a, b), a > b}; });
  t.add("s_abs_i32", [](i32 a) { return nonzero(static_cast<u32>(std::abs(i64{a}))); });
  t.add("s_absdiff_i32", [](u32 a, u32 b) { return nonzero(std::min(a - b, b - a)); });

  t.add("s_sext_i32_i8", [](u32 a) { return static_cast<i32>(sign_extend(a, 8)); });
  t.add("s_sext_i32_i16", [](u32 a) { return static_cast<i32>(sign_extend(a, 16)); });
  t.add("s_flbit_i32 s_cls_i32", [](i32 a) { return leading_sign_bits(a); });
  t.add("s_pack_ll_b32_b16", [](u32 a, u32 b) { return (a & 0xffff) | b << 16; });
  t.add("s_pack_lh_b32_b16", [](u32 a, u32 b) { return (a & 0xffff) | (b & 0xffff0000); });
  t.add("s_pack_hl_b32_b16", [](u32 a, u32 b) { return a >> 16 | b << 16; });
  t.add("s_pack_hh_b32_b16", [](u32 a, u32 b) { return a >> 16 | (b & 0xffff0000); });
}

}  // namespace hipsim

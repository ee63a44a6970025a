// Integer helpers that the scalar and the vector ALU share.
#pragma once

#include <type_traits>

#include "isa/operation.hpp"

namespace hipsim {

// What the bit searches give when they find nothing.
constexpr u32 not_found = ~u32{0};

template <class T>
u32 shift_count(u32 count) {
  return count & (8 * sizeof(T) - 1);
}

template <class T>
T shift_left(T value, u32 count) {
  return static_cast<T>(value << shift_count<T>(count));
}

template <class T>
T shift_right(T value, u32 count) {
  return static_cast<T>(value >> shift_count<T>(count));
}

template <class T>
T extract(T value, u32 first, u32 count) {
  count = std::min<u32>(count, 8 * sizeof(T));
  const u64 field = static_cast<u64>(shift_right(value, first)) & low_bits(count);
  return std::is_signed_v<T> ? static_cast<T>(sign_extend(field, count)) : static_cast<T>(field);
}

template <class T>
T reverse_bits(T value) {
  T reversed = 0;
  for (unsigned bit = 0; bit < 8 * sizeof(T); ++bit) reversed = reversed << 1 | (value >> bit & 1);
  return reversed;
}

// Unlike std::popcount without -mpopcnt, this is no library call and vectorizes.
inline u32 count_ones(u32 value) {
  value -= value >> 1 & 0x55555555;
  value = (value & 0x33333333) + (value >> 2 & 0x33333333);
  value = (value + (value >> 4)) & 0x0f0f0f0f;
  value += value >> 8;
  return (value + (value >> 16)) & 0x3f;
}

template <class T>
u32 leading_zeros(T value) {
  return value != 0 ? static_cast<u32>(std::countl_zero(value)) : not_found;
}

template <class T>
u32 trailing_zeros(T value) {
  return value != 0 ? static_cast<u32>(std::countr_zero(value)) : not_found;
}

inline u32 leading_sign_bits(i32 value) {
  return leading_zeros(static_cast<u32>(value < 0 ? ~value : value));
}

inline Flagged<u32> add_with_carry(u32 a, u32 b, bool carry) {
  const u32 partial = a + b;
  const u32 total = partial + u32{carry};
  return {total, (u32{partial < a} | u32{total < partial}) != 0};
}

inline Flagged<u32> subtract_with_borrow(u32 a, u32 b, bool borrow) {
  const u32 partial = a - b;
  return {partial - u32{borrow}, (u32{a < b} | u32{partial < u32{borrow}}) != 0};
}

}  // namespace hipsim

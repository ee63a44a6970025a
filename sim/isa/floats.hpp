// Floating-point formats, and the rules for NaN and denormals that the ALU and the atomics share.
#pragma once

#include <algorithm>
#include <cmath>
#include <type_traits>

#include "basics.hpp"

namespace hipsim {

// A 16-bit float. Arithmetic on it is done in double and rounded once, to nearest even.
template <int mantissa>
class ShortFloat {
 public:
  ShortFloat() = default;

  ShortFloat(double value) {
    const double magnitude = std::abs(value);
    int encoded = infinity;
    if (std::isnan(value)) {
      encoded |= static_cast<int>(bit_field(std::bit_cast<u64>(value), 52 - mantissa, mantissa));
      encoded |= 1 << (mantissa - 1);
    } else if (std::isfinite(value)) {
      const int exponent = std::max(std::ilogb(magnitude), 1 - bias);
      // A significand that rounds up carries into the exponent, and from there to infinity.
      const auto significand = std::lrint(std::ldexp(magnitude, mantissa - exponent));
      encoded = ((exponent + bias - 1) << mantissa) + static_cast<int>(significand);
      encoded = std::min(encoded, infinity);
    }
    bits_ = static_cast<u16>(encoded | (std::signbit(value) ? 0x8000 : 0));
  }

  operator double() const {
    const u64 fraction = bit_field(bits_, 0, mantissa);
    const int exponent = (bits_ & infinity) >> mantissa;
    const u64 significand = fraction | (exponent != 0 ? 1 << mantissa : 0);
    const double magnitude =
        (bits_ & infinity) == infinity
            ? std::bit_cast<double>(u64{0x7ff} << 52 | fraction << (52 - mantissa))
            : std::ldexp(static_cast<double>(significand), std::max(exponent, 1) - bias - mantissa);
    return (bits_ & 0x8000) != 0 ? -magnitude : magnitude;
  }

 private:
  static constexpr int bias = (1 << (14 - mantissa)) - 1;
  static constexpr int infinity = 0x7fff >> mantissa << mantissa;

  u16 bits_;
};

using Half = ShortFloat<10>;
using BFloat16 = ShortFloat<7>;

template <class T>
constexpr int mantissa_bits = 0;
template <>
inline constexpr int mantissa_bits<float> = 23;
template <>
inline constexpr int mantissa_bits<double> = 52;
template <int mantissa>
inline constexpr int mantissa_bits<ShortFloat<mantissa>> = mantissa;

template <class T>
using BitsOf = std::conditional_t<
    sizeof(T) == 8, u64,
    std::conditional_t<sizeof(T) == 4, u32, std::conditional_t<sizeof(T) == 2, u16, u8>>>;

template <class T>
BitsOf<T> to_bits(T value) {
  return std::bit_cast<BitsOf<T>>(value);
}

template <class T>
T from_bits(u64 bits) {
  return std::bit_cast<T>(static_cast<BitsOf<T>>(bits));
}

template <class T>
constexpr BitsOf<T> sign_bit = BitsOf<T>{1} << (8 * sizeof(T) - 1);
template <class T>
constexpr BitsOf<T> quiet_bit = BitsOf<T>{1} << (mantissa_bits<T> - 1);
template <class T>
constexpr BitsOf<T> exponent_mask = sign_bit<T> - 2 * quiet_bit<T>;

template <class T>
bool is_nan(T value) {
  return (to_bits(value) & (sign_bit<T> - 1)) > exponent_mask<T>;
}

template <class T>
bool is_signaling(T value) {
  return is_nan(value) && (to_bits(value) & quiet_bit<T>) == 0;
}

template <class T>
bool is_negative(T value) {
  return (to_bits(value) & sign_bit<T>) != 0;
}

template <class T>
T quiet(T value) {
  return from_bits<T>(to_bits(value) | quiet_bit<T>);
}

template <class T>
T negated(T value) {
  return from_bits<T>(to_bits(value) ^ sign_bit<T>);
}

// What an invalid operation, such as infinity minus infinity, gives.
template <class T>
T default_nan() {
  return from_bits<T>(sign_bit<T> | exponent_mask<T> | quiet_bit<T>);
}

template <class T>
T flushed(T value, bool flush = true) {
  const bool tiny = (to_bits(value) & exponent_mask<T>) == 0;
  return flush && tiny ? from_bits<T>(to_bits(value) & sign_bit<T>) : value;
}

// Gives an arithmetic result the NaN that the GPU would: the first operand's, made quiet.
template <class T>
T with_gpu_nan(T result, T a, T b) {
  if (!is_nan(result)) return result;
  return is_nan(a) ? quiet(a) : is_nan(b) ? quiet(b) : default_nan<T>();
}

template <class T>
T sum(T a, T b) {
  return with_gpu_nan<T>(a + b, a, b);
}

enum class Extreme { min, max };

// Which NaN, if any, wins a minimum or maximum against a number.
enum class NanWins { signaling, never, always };

// -0 is less than +0. With `flush`, denormals compare as zero but are returned as they are.
template <class T>
T extreme(Extreme wanted, NanWins nan_wins, T a, T b, bool flush = false) {
  for (const T operand : {a, b}) {
    if (nan_wins == NanWins::always && is_nan(operand)) return quiet(operand);
    if (nan_wins == NanWins::signaling && is_signaling(operand)) return quiet(operand);
  }
  if (is_nan(a)) return is_nan(b) ? quiet(a) : b;
  if (is_nan(b)) return a;
  const bool less =
      is_negative(a) != is_negative(b) ? is_negative(a) : flushed(a, flush) < flushed(b, flush);
  return less == (wanted == Extreme::min) ? a : b;
}

}  // namespace hipsim

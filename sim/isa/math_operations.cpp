// What the device library builds its exponentials, logarithms and sines from. The hardware
// approximates these, and hipsim gives the host's result, so the last bits may differ from a GPU's.
#include <numbers>

#include "isa/operation.hpp"

namespace hipsim {
namespace {

// The argument of v_sin and v_cos counts whole turns.
double radians(double turns) { return 2 * std::numbers::pi * (turns - std::rint(turns)); }

template <class T>
T fraction(T value) {
  const T below_one = from_bits<T>(to_bits(T(1)) - 1);
  return std::min<T>(value - std::floor(double{value}), below_one);
}

// As frexp, but with an exponent of 0 for what is not finite.
std::pair<double, int> take_apart(double value) {
  int exponent = 0;
  const double mantissa = std::frexp(value, &exponent);
  return {mantissa, std::isfinite(value) ? exponent : 0};
}

// 53 bits of 2/pi, without the leading ones that would only add whole turns to the angle.
double segment_of_two_over_pi(double angle, u32 segment) {
  static constexpr auto bits = std::to_array<u64>(
      {0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
       0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484,
       0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f,
       0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d, 0x7527bac7ebe5f17b,
       0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab});
  const auto exponent = static_cast<int>(bit_field(to_bits(angle), 52, 11));
  const int first = 53 * static_cast<int>(segment % 32) + std::max(exponent - 1077, 0);
  const auto word = [&](std::size_t index) { return index < bits.size() ? bits[index] : 0; };
  const u64 chosen =
      word(first / 64) << first % 64 | word(first / 64 + 1) >> 1 >> (63 - first % 64);
  // For the largest angles it is scaled up, so that it does not become denormal.
  return std::ldexp(static_cast<double>(chosen >> 11), -53 - first + (exponent >= 1968 ? 128 : 0));
}

template <class T>
void add_parts(SharedRows t) {
  using Integer = std::conditional_t<sizeof(T) == 2, i16, i32>;
  t.set_suffix(join('f', 8 * sizeof(T)));
  t.add("v_fract_#", [](T a) { return fraction(a); });
  t.add("v_frexp_mant_#", [](T a) -> T { return take_apart(a).first; });
  t.add("v_frexp_exp_i32_# v_frexp_exp_i16_#", [](T a) -> Integer { return take_apart(a).second; });
}

// The f32 forms of v_exp and v_log flush denormals in every mode.
template <class T>
void add_transcendentals(SharedRows t) {
  constexpr bool flush = sizeof(T) == 4;
  t.set_suffix(join('f', 8 * sizeof(T)));
  t.add("v_exp_# v_s_exp_#", [](T a) { return flushed<T>(std::exp2(double{a}), flush); });
  t.add("v_log_# v_s_log_#", [](T a) -> T { return std::log2(double{flushed(a, flush)}); });
  t.add("v_sin_#", [](T a) -> T { return std::sin(radians(a)); });
  t.add("v_cos_#", [](T a) -> T { return std::cos(radians(a)); });
}

}  // namespace

void add_math_operations(SharedRows t) {
  add_parts<Half>(t);
  add_parts<float>(t);
  add_parts<double>(t);
  add_transcendentals<Half>(t);
  add_transcendentals<float>(t);
  t.add("v_trig_preop_f64", [](double a, u32 b) { return segment_of_two_over_pi(a, b); });
}

}  // namespace hipsim

// Floating-point operations. gfx12's scalar ones are these too, under their vector names.
// Reciprocals and roots are correctly rounded, which is within the hardware's one ulp.
#include <limits>

#include "isa/operation.hpp"

namespace hipsim {
namespace {

// The type in which the host computes for T.
template <class T>
using Host = std::conditional_t<std::is_floating_point_v<T>, T, double>;

template <class Integer>
Integer truncate(double value) {
  using Limits = std::numeric_limits<Integer>;
  if (std::isnan(value)) return 0;
  return static_cast<Integer>(std::clamp<double>(value, Limits::min(), Limits::max()));
}

template <class T>
T fused(T a, T b, T c) {
  return std::fma(Host<T>{a}, Host<T>{b}, Host<T>{c});
}

// The bit of v_cmp_class's mask: two NaNs, then the numbers from -infinity to +infinity.
template <class T>
unsigned float_class(T value) {
  if (is_nan(value)) return is_signaling(value) ? 0 : 1;
  const auto exponent = to_bits(value) & exponent_mask<T>;
  unsigned rank = value == 0 ? 0 : 1;
  if (exponent != 0) rank = exponent == exponent_mask<T> ? 3 : 2;
  return is_negative(value) ? 5 - rank : 6 + rank;
}

// IEEE 754 has had three kinds of minimum and maximum, and so have the GPUs.
template <NanWins nan, class T>
void add_extremes(SharedRows t, const std::string& min, const std::string& max,
                  const std::string& suffix) {
  static constexpr auto least = [](T a, T b) { return extreme(Extreme::min, nan, a, b); };
  static constexpr auto most = [](T a, T b) { return extreme(Extreme::max, nan, a, b); };
  t.add(join("v_", min, suffix), least);
  t.add(join("v_", max, suffix), most);
  if constexpr (sizeof(T) < 8) {
    t.add(join("v_", min, 3, suffix), [](T a, T b, T c) { return least(least(a, b), c); });
    t.add(join("v_", max, 3, suffix), [](T a, T b, T c) { return most(most(a, b), c); });
    t.add(join("v_", min, max, suffix), [](T a, T b, T c) { return most(least(a, b), c); });
    t.add(join("v_", max, min, suffix), [](T a, T b, T c) { return least(most(a, b), c); });
  }
  if constexpr (sizeof(T) < 8 && nan != NanWins::always) {
    t.add("v_med3" + suffix, [](T a, T b, T c) {
      if (is_nan(a) || is_nan(b) || is_nan(c)) return least(least(a, b), c);
      return most(least(a, b), least(most(a, b), c));
    });
  }
}

template <class T>
void add_arithmetic(SharedRows t) {
  using H = Host<T>;
  using Integer = std::conditional_t<sizeof(T) == 2, i16, i32>;
  t.set_suffix(join('f', 8 * sizeof(T)));
  t.add("v_add_#", [](T a, T b) { return sum(a, b); });
  t.add("v_sub_#", [](T a, T b) { return with_gpu_nan<T>(a - b, a, b); });
  t.add("v_subrev_#", [](T a, T b) { return with_gpu_nan<T>(b - a, b, a); });
  t.add("v_mul_#", [](T a, T b) { return with_gpu_nan<T>(a * b, a, b); });
  t.add("v_fma_# v_fmac_# v_fmaak_# v_fmamk_#", [](T a, T b, T c) { return fused(a, b, c); });
  add_extremes<NanWins::signaling, T>(t, "min", "max", "_#");
  add_extremes<NanWins::never, T>(t, "min", "max", "_num_#");
  add_extremes<NanWins::always, T>(t, "minimum", "maximum", "_#");
  t.add("v_trunc_#", [](T a) -> T { return std::trunc(H{a}); });
  t.add("v_floor_#", [](T a) -> T { return std::floor(H{a}); });
  t.add("v_ceil_#", [](T a) -> T { return std::ceil(H{a}); });
  t.add("v_rndne_#", [](T a) -> T { return std::rint(H{a}); });
  t.add("v_ldexp_#", [](T a, Integer b) -> T { return std::ldexp(H{a}, b); });
  t.add("v_cmp_class_#", [](T a, Integer classes) { return (classes >> float_class(a) & 1) != 0; });

  // The f32 forms of these flush denormals in every mode.
  constexpr bool flush = sizeof(T) == 4;
  t.add("v_rcp_# v_rcp_iflag_# v_s_rcp_#",
        [](T a) { return flushed<T>(1 / H{flushed(a, flush)}, flush); });
  t.add("v_sqrt_# v_s_sqrt_#", [](T a) -> T { return std::sqrt(H{flushed(a, flush)}); });
  t.add("v_rsq_# v_s_rsq_#", [](T a) -> T { return 1 / std::sqrt(H{flushed(a, flush)}); });
}

// Compilers divide by Newton's method. These three keep its steps clear of denormals and overflow.
template <class T>
struct Division {
  static constexpr int scale = sizeof(T) == 4 ? 64 : 128;
  static constexpr int huge_quotient = sizeof(T) == 4 ? 96 : 768;
  static constexpr int bias = std::numeric_limits<T>::max_exponent - 1;
  static constexpr T least_normal = std::numeric_limits<T>::min();

  static int exponent(T value) {
    return static_cast<int>((to_bits(value) & exponent_mask<T>) >> mantissa_bits<T>);
  }

  // `value` is the denominator or the numerator. The flag says that the quotient got scaled.
  static Flagged<T> prescale(T value, T denominator, T numerator) {
    if (numerator == 0 || denominator == 0) return {default_nan<T>(), false};
    const T up = std::ldexp(value, scale);
    const T down = std::ldexp(value, -scale);
    const bool tiny_reciprocal = std::abs(denominator) > 1 / least_normal;
    const bool tiny_quotient =
        std::abs(static_cast<long double>(numerator) / denominator) < least_normal;
    if (exponent(numerator) - exponent(denominator) >= huge_quotient) {
      return {value == denominator ? up : value, true};
    }
    if (exponent(denominator) == 0) return {up, false};
    if (tiny_reciprocal && tiny_quotient) return {value == denominator ? down : value, true};
    if (tiny_reciprocal) return {down, false};
    if (tiny_quotient) return {value == numerator ? up : value, true};
    return {exponent(numerator) <= mantissa_bits<T> + 1 ? up : value, false};
  }

  static T last_step(T a, T b, T quotient, bool scaled) {
    if (!scaled) return std::fma(a, b, quotient);
    if (exponent(quotient) > bias) return std::ldexp(std::fma(a, b, quotient), scale);
    // The result may be denormal, and must be rounded only once.
    return static_cast<T>(std::ldexp(std::fma<long double>(a, b, quotient), -scale));
  }

  static T fix_up(T quotient, T denominator, T numerator) {
    const auto ordinary = [](T value) { return value != 0 && std::isfinite(value); };
    if (!ordinary(denominator) || !ordinary(numerator)) {
      return with_gpu_nan(numerator / denominator, numerator, denominator);
    }
    T magnitude = std::isfinite(quotient) ? std::abs(quotient) : std::numeric_limits<T>::infinity();
    if (exponent(numerator) - exponent(denominator) < -bias - mantissa_bits<T>) magnitude = 0;
    return is_negative(numerator) != is_negative(denominator) ? -magnitude : magnitude;
  }
};

template <class T>
void add_division_and_integer_conversions(SharedRows t) {
  using Divide = Division<T>;
  t.set_suffix(join('f', 8 * sizeof(T)));
  t.add("v_div_scale_#", [](T a, T b, T c) { return Divide::prescale(a, b, c); });
  t.add("v_div_fmas_#", [](T a, T b, T c, bool vcc) { return Divide::last_step(a, b, c, vcc); });
  t.add("v_div_fixup_#", [](T a, T b, T c) { return Divide::fix_up(a, b, c); });
  t.add("v_cvt_#_u32", [](u32 a) { return static_cast<T>(a); });
  t.add("v_cvt_#_i32", [](i32 a) { return static_cast<T>(a); });
  t.add("v_cvt_u32_#", [](T a) { return truncate<u32>(a); });
  t.add("v_cvt_i32_#", [](T a) { return truncate<i32>(a); });
}

// Each source is a float or a half, as its bit of op_sel_hi says. vector.cpp adds those to the
// name.
template <class... Sources>
void add_mixed(SharedRows t, const std::string& bits = "+") {
  if constexpr (sizeof...(Sources) < 3) {
    add_mixed<Sources..., float>(t, bits + '0');
    add_mixed<Sources..., Half>(t, bits + '1');
  } else {
    t.add("v_fma_mix_f32" + bits, [](Sources... x) { return fused(float(Host<Sources>{x})...); });
    t.add("v_fma_mixlo_f16" + bits,
          [](Sources... x) { return Half(fused(float(Host<Sources>{x})...)); });
  }
}

}  // namespace

void add_float_operations(SharedRows t) {
  add_arithmetic<Half>(t);
  add_arithmetic<float>(t);
  add_arithmetic<double>(t);
  add_division_and_integer_conversions<float>(t);
  add_division_and_integer_conversions<double>(t);

  add_mixed<>(t);
  t.add("v_div_fixup_f16", [](Half a, Half b, Half c) {
    return Half(Division<double>::fix_up(double{a}, double{b}, double{c}));
  });

  // Rounds after the product, and knows no denormals.
  t.add("v_mad_f32 v_mac_f32 v_madak_f32 v_madmk_f32", [](float a, float b, float c) {
    return flushed(sum(flushed(flushed(a) * flushed(b)), flushed(c)));
  });
  t.add("v_cvt_f64_f32", [](float a) { return double{a}; });
  t.add("v_cvt_f32_f64", [](double a) { return static_cast<float>(a); });
  t.add("v_cvt_f32_f16", [](Half a) { return static_cast<float>(double{a}); });
  t.add("v_cvt_hi_f32_f16", [](u32 a) { return static_cast<float>(from_bits<Half>(a >> 16)); });
  t.add("v_cvt_f16_f32", [](float a) { return Half(a); });
  t.add("v_cvt_f16_u16", [](u16 a) { return Half(a); });
  t.add("v_cvt_f16_i16", [](i16 a) { return Half(a); });
  t.add("v_cvt_u16_f16", [](Half a) { return truncate<u16>(a); });
  t.add("v_cvt_i16_f16", [](Half a) { return truncate<i16>(a); });
  t.add("v_cvt_f32_ubyte0", [](u32 a) { return static_cast<float>(a & 0xff); });
  t.add("v_cvt_f32_ubyte1", [](u32 a) { return static_cast<float>(a >> 8 & 0xff); });
  t.add("v_cvt_f32_ubyte2", [](u32 a) { return static_cast<float>(a >> 16 & 0xff); });
  t.add("v_cvt_f32_ubyte3", [](u32 a) { return static_cast<float>(a >> 24); });
  t.add("v_cvt_f32_bf16", [](u16 a) { return u32{a} << 16; });
  t.add("v_cvt_pk_bf16_f32",
        [](float a, float b) { return to_bits(BFloat16(a)) | u32{to_bits(BFloat16(b))} << 16; });
  t.add("v_cvt_pk_f16_f32",
        [](float a, float b) { return to_bits(Half(a)) | u32{to_bits(Half(b))} << 16; });
  t.add("v_dot2_f32_f16 v_dot2c_f32_f16 v_dot2acc_f32_f16", [](u32 a, u32 b, float c) {
    const auto product = [&](unsigned shift) {
      return from_bits<Half>(a >> shift) * from_bits<Half>(b >> shift);
    };
    return static_cast<float>(product(0) + product(16) + c);
  });
  t.add("v_pack_b32_f16", [](Half a, Half b) { return to_bits(a) | u32{to_bits(b)} << 16; });
}

}  // namespace hipsim

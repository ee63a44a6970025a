#include "cts/catalog/numbers.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <iomanip>

#include "cts/text.hpp"

namespace cts {
namespace {

// The exponent of the last place of a denormal.
int least_exponent(Format format) {
  const int bias = (1 << (format.width - format.fraction_width - 2)) - 1;
  return 1 - bias - static_cast<int>(format.fraction_width);
}

}  // namespace

double to_double(Format format, Bits bits) {
  if (format.width == 64) return std::bit_cast<double>(bits);
  if (format.width == 32) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  if (is_nan(format, bits)) return NAN;
  const double sign = (bits & format.top_bit()) != 0 ? -1 : 1;
  const Bits size = magnitude(format, bits);
  if (size == format.infinity()) return sign * INFINITY;
  const Bits doublings = std::max<Bits>(size >> format.fraction_width, 1) - 1;
  const Bits significand = size - (doublings << format.fraction_width);
  return std::ldexp(sign * static_cast<double>(significand),
                    least_exponent(format) + static_cast<int>(doublings));
}

Bits from_double(Format format, double value) {
  if (format.width == 64) return std::bit_cast<Bits>(value);
  if (format.width == 32) return std::bit_cast<std::uint32_t>(static_cast<float>(value));
  if (std::isnan(value)) return format.infinity() | format.smallest_normal() / 2;
  const Bits sign = std::signbit(value) ? format.top_bit() : 0;
  if (value == 0) return sign;
  if (std::isinf(value)) return sign | format.infinity();
  const int least = least_exponent(format);
  const int last_place =
      std::max(std::ilogb(value) - static_cast<int>(format.fraction_width), least);
  const auto significand = static_cast<Bits>(std::rint(std::ldexp(std::abs(value), -last_place)));
  // A significand that was rounded up to the next power of two carries into the exponent.
  const Bits size = (static_cast<Bits>(last_place - least) << format.fraction_width) + significand;
  return sign | std::min(size, format.infinity());
}

std::string describe(Format format, Bits bits) {
  std::ostringstream text;
  if (format.is_float()) {
    text << std::setprecision(format.width == 64 ? 17 : 9) << to_double(format, bits);
  } else if (format.kind == Format::Kind::signed_integer && (bits & format.top_bit()) != 0) {
    text << static_cast<std::int64_t>(bits | ~format.mask());
  } else {
    text << bits;
  }
  text << " (0x" << std::hex << std::setfill('0') << std::setw(static_cast<int>(format.width / 4))
       << bits << ')';
  return text.str();
}

}  // namespace cts

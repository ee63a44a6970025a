// Float atomics with the wrong rounding, range or special values.
#include <limits>

#include "faults/events.hpp"
#include "faults/fault.hpp"
#include "isa/floats.hpp"

namespace hipsim {
namespace {

using enum AtomicFunction;
using Event = AtomicEvent&;

bool is_packed(Event e) { return e.step.operation->element_bits == 16; }

// Replaces a float's or a double's result with `wrong(cell, operand, sound result)`.
template <class Wrong>
void spoil(Event e, const Wrong& wrong) {
  const auto as = [&]<class T>(T) {
    const T result = wrong(from_bits<T>(e.old), from_bits<T>(e.input.data), from_bits<T>(e.stored));
    e.stored = to_bits(result);
  };
  if (e.is_wide()) {
    as(double{});
  } else if (!is_packed(e)) {
    as(float{});
  }
}

template <class Wrong>
void spoil_sum(Event e, const Wrong& wrong) {
  if (e.is(float_add)) spoil(e, wrong);
}

// What rounding took from the exact sum, by Knuth's two-sum. NaN if anything is infinite.
template <class T>
T rounding_error(T a, T b) {
  const T rounded = a + b;
  const T part_of_b = rounded - a;
  return (a - (rounded - part_of_b)) + (b - part_of_b);
}

void round_toward_zero(Event e) {
  spoil_sum(e, []<class T>(T a, T b, T sum) {
    const T error = rounding_error(a, b);
    return (sum > 0 ? error < 0 : error > 0) ? std::nextafter(sum, T{0}) : sum;
  });
}

void round_ties_away(Event e) {
  spoil_sum(e, []<class T>(T a, T b, T sum) {
    const T away = std::nextafter(sum, 2 * sum);
    return 2 * rounding_error(a, b) == away - sum ? away : sum;
  });
}

void saturate(Event e) {
  spoil_sum(e, []<class T>(T a, T b, T sum) {
    const bool overflows = std::isinf(sum) && std::isfinite(a) && std::isfinite(b);
    return overflows ? std::copysign(std::numeric_limits<T>::max(), sum) : sum;
  });
}

// These need a build that uses the float instructions, such as one for gfx942 with clang 22.
constexpr auto table = std::to_array<Fault>({
    {"truncated-sum", "a float addition rounds toward zero", round_toward_zero},
    {"ties-away", "a float addition rounds a tie away from zero, not to even", round_ties_away},
    {"single-precision-operand", "a double addition rounds its operand to a float",
     [](Event e) {
       spoil_sum(e, []<class T>(T a, T b, T right) {
         const T narrowed = static_cast<float>(b);
         return narrowed == b || is_nan(b) ? right : sum(a, narrowed);
       });
     }},
    {"flushed-double", "a double addition flushes a denormal sum to zero",
     [](Event e) {
       spoil_sum(e, [&](auto, auto, auto sum) { return flushed(sum, e.is_wide()); });
     }},
    {"saturating-sum", "a float addition overflows to the largest number, not to infinity",
     saturate},
    {"lost-negative-zero", "a float addition gives +0 for -0 plus -0",
     [](Event e) { spoil_sum(e, [](auto, auto, auto sum) { return sum == 0 ? 0 : sum; }); }},
    {"ignored-nan", "a float addition that would give NaN leaves the cell as it was",
     [](Event e) { spoil_sum(e, [](auto a, auto, auto sum) { return is_nan(sum) ? a : sum; }); }},
    {"nan-wins", "a NaN operand wins a float minimum or maximum against a number",
     [](Event e) {
       if (!e.is(float_min, float_max)) return;
       spoil(e, [](auto, auto b, auto right) { return is_nan(b) ? quiet(b) : right; });
     }},
    {"floats-as-integers", "a float minimum or maximum compares the bits as signed integers",
     [](Event e) {
       if (!e.is(float_min, float_max)) return;
       const bool is_less = e.as_signed(e.input.data) < e.as_signed(e.old);
       e.stored = is_less == e.is(float_min) ? e.input.data : e.old;
     }},
    {"quieting-exchange", "a 64-bit exchange makes an operand that reads as a signaling NaN quiet",
     [](Event e) {
       if (!e.is(swap) || !e.is_wide()) return;
       spoil(e, [](auto, auto b, auto) { return is_nan(b) ? quiet(b) : b; });
     }},
    {"half-packed-add", "a packed addition of 16-bit floats updates only the lower one",
     [](Event e) {
       if (is_packed(e)) e.stored = (e.old & ~low_bits(16)) | (e.stored & low_bits(16));
     }},
});

}  // namespace

std::span<const Fault> float_faults() { return table; }

}  // namespace hipsim

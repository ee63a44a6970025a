// Integer atomics that compute the wrong value.
#include "faults/events.hpp"
#include "faults/fault.hpp"

namespace hipsim {
namespace {

using enum AtomicFunction;
using Event = AtomicEvent&;

constexpr u64 low_word = low_bits(32);

bool is_min_or_max(Event e) { return e.is(signed_min, signed_max, unsigned_min, unsigned_max); }

// Finishes a minimum or maximum whose comparison came out so.
void choose(Event e, bool operand_is_less) {
  e.stored = operand_is_less == e.is(signed_min, unsigned_min) ? e.input.data : e.old;
}

void swap_signedness(Event e) {
  if (e.is(signed_min, signed_max)) choose(e, e.input.data < e.old);
  if (e.is(unsigned_min, unsigned_max)) choose(e, e.as_signed(e.input.data) < e.as_signed(e.old));
}

bool upper_halves_tie(Event e) { return e.is_wide() && e.old >> 32 == e.input.data >> 32; }

void work_by_halves(Event e) {
  e.stored = e.apply(e.old & ~low_word, e.input.data & ~low_word) | (e.stored & low_word);
}

// A carry travels through the bits in which exactly one operand is set.
void cut_long_carries(Event e) {
  if (!e.is(add)) return;
  constexpr unsigned longest = 16;
  const u64 travelling = (e.old ^ e.input.data) & ~e.stored;
  for (unsigned bit = 0; bit + longest < 8 * e.size; ++bit) {
    if (bit_field(travelling, bit, longest) != low_bits(longest)) continue;
    e.stored -= u64{1} << (bit + longest);
    return;
  }
}

void compare_limit_as_signed(Event e) {
  const i64 old = e.as_signed(e.old);
  const i64 limit = e.as_signed(e.input.data);
  if (e.is(increment)) e.stored = old >= limit ? 0 : e.old + 1;
  if (e.is(decrement)) e.stored = old == 0 || old > limit ? e.input.data : e.old - 1;
}

// dropped-borrow and reversed-subtraction need a newer ROCm, such as HIP 7.2 with clang 22.
// Debian 12's (HIP 5.2, clang 15) subtracts by adding.
constexpr auto table = std::to_array<Fault>({
    {"swapped-signedness",
     "atomic integer minimum and maximum mistake signed for unsigned, and back", swap_signedness},
    {"discarded-signedness", "a 64-bit minimum or maximum that returns nothing has the wrong sign",
     [](Event e) {
       if (e.is_wide() && !e.returns()) swap_signedness(e);
     }},
    {"signed-lower-half", "a signed 64-bit minimum or maximum compares the lower halves as signed",
     [](Event e) {
       if (!e.is(signed_min, signed_max) || !upper_halves_tie(e)) return;
       choose(e, sign_extend(e.input.data, 32) < sign_extend(e.old, 32));
     }},
    {"ignored-lower-half", "a 64-bit minimum or maximum compares only the upper halves",
     [](Event e) {
       if (is_min_or_max(e) && upper_halves_tie(e)) e.stored = e.old;
     }},
    {"overflowing-comparison", "a signed minimum or maximum goes by the sign of the difference",
     [](Event e) {
       if (e.is(signed_min, signed_max)) choose(e, e.as_signed(e.input.data - e.old) < 0);
     }},
    {"dropped-carry", "a 64-bit addition does not carry into its upper half",
     [](Event e) {
       if (e.is(add)) work_by_halves(e);
     }},
    {"dropped-borrow", "a 64-bit subtraction does not borrow from its upper half",
     [](Event e) {
       if (e.is(subtract)) work_by_halves(e);
     }},
    {"long-carry", "an addition loses a carry that has travelled through 16 bits",
     cut_long_carries},
    {"saturating-add", "a 32-bit addition in LDS stops at the largest signed value",
     [](Event e) {
       const i64 exact = sign_extend(e.old, 32) + sign_extend(e.input.data, 32);
       if (e.is(add) && e.in_lds() && !e.is_wide() && exact > INT32_MAX) e.stored = INT32_MAX;
     }},
    {"reversed-subtraction", "a subtraction in LDS takes the cell from the operand",
     [](Event e) {
       if (e.is(subtract) && e.in_lds()) e.stored = e.input.data - e.old;
     }},
    {"dropped-upper-half", "a 64-bit flat and, or or xor leaves the upper half as it was",
     [](Event e) {
       if (!e.is_generic() || !e.is(bit_and, bit_or, bit_xor)) return;
       e.stored = (e.old & ~low_word) | (e.stored & low_word);
     }},
    {"or-as-xor", "an or that returns nothing is an xor",
     [](Event e) {
       if (e.is(bit_or) && !e.returns()) e.stored = e.old ^ e.input.data;
     }},
    {"increment-wraps-late", "an increment wraps above its limit, not at it",
     [](Event e) {
       if (e.is(increment) && e.old == e.input.data) e.stored = e.old + 1;
     }},
    {"increment-past-limit", "an increment goes on counting in a cell that is above its limit",
     [](Event e) {
       if (e.is(increment) && e.old > e.input.data) e.stored = e.old + 1;
     }},
    {"decrement-past-limit", "a decrement goes on counting in a cell that is above its limit",
     [](Event e) {
       if (e.is(decrement) && e.old > e.input.data) e.stored = e.old - 1;
     }},
    {"decrement-wraps-short", "a decrement in LDS wraps from zero to one less than its limit",
     [](Event e) {
       if (e.is(decrement) && e.in_lds() && e.old == 0) e.stored = e.input.data - 1;
     }},
    {"signed-limit", "increment and decrement compare with their limit as signed",
     compare_limit_as_signed},
});

}  // namespace

std::span<const Fault> integer_faults() { return table; }

}  // namespace hipsim

// Compare-and-swap that compares too little or reports wrongly.
#include "faults/events.hpp"
#include "faults/fault.hpp"
#include "isa/floats.hpp"

namespace hipsim {
namespace {

using Event = AtomicEvent&;

bool compares(Event e) { return e.is(AtomicFunction::compare_swap); }

bool misses(Event e) { return compares(e) && e.old != e.input.second; }

void compare_only(u64 bits, Event e) {
  if (compares(e) && ((e.old ^ e.input.second) & bits) == 0) e.stored = e.input.data;
}

void compare_as_floats(Event e) {
  if (!compares(e) || e.is_wide()) return;
  const bool equal = from_bits<float>(e.old) == from_bits<float>(e.input.second);
  e.stored = equal ? e.input.data : e.old;
}

constexpr auto table = std::to_array<Fault>({
    {"compares-lower-half", "a 64-bit compare-and-swap compares only the lower halves",
     [](Event e) { compare_only(low_bits(32), e); }},
    {"compares-upper-half", "a 64-bit compare-and-swap in LDS compares only the upper halves",
     [](Event e) {
       if (e.is_wide() && e.in_lds()) compare_only(~low_bits(32), e);
     }},
    {"compares-without-sign", "a compare-and-swap does not compare the top bit",
     [](Event e) { compare_only(low_bits(8 * e.size - 1), e); }},
    {"compares-as-floats", "a 32-bit compare-and-swap takes -0 for +0, and no NaN for itself",
     compare_as_floats},
    {"false-success", "one failed compare-and-swap in 256 returns the value that it expected",
     [](Event e) {
       if (misses(e) && e.one_in(256)) e.returned = e.input.second;
     }},
    {"false-failure", "one successful compare-and-swap in 256 returns the value that it stored",
     [](Event e) {
       if (compares(e) && e.one_in(256)) e.returned = e.stored;
     }},
    {"discarded-compare-stores", "a compare-and-swap that returns nothing stores even if it fails",
     [](Event e) {
       if (misses(e) && !e.returns()) e.stored = e.input.data;
     }},
    {"swapped-compare-operands", "a 64-bit compare-and-swap in LDS mixes up its two operands",
     [](Event e) {
       if (!compares(e) || !e.is_wide() || !e.in_lds()) return;
       e.stored = e.old == e.input.data ? e.input.second : e.old;
     }},
});

}  // namespace

std::span<const Fault> compare_faults() { return table; }

}  // namespace hipsim

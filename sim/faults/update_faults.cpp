// Atomics of any operation that are lost, repeated or answered wrongly.
#include "faults/events.hpp"
#include "faults/fault.hpp"

namespace hipsim {
namespace {

using Event = AtomicEvent&;

constexpr u64 low_word = low_bits(32);

void lose_one_in(u64 count, Event e) {
  if (e.one_in(count)) e.stored = e.old;
}

constexpr auto table = std::to_array<Fault>({
    {"lost-update", "one atomic in 64 returns the old value but does not store",
     [](Event e) { lose_one_in(64, e); }},
    {"rare-lost-update", "one atomic in 100,000 returns the old value but does not store",
     [](Event e) { lose_one_in(100'000, e); }},
    {"lost-discarded-update", "one in 4,096 of the LDS atomics that return nothing is lost",
     [](Event e) {
       if (e.in_lds() && !e.returns()) lose_one_in(4096, e);
     }},
    {"lost-peer-update", "one atomic in 1,024 on a peer's memory does not store",
     [](Event e) {
       if (e.is_remote() && !e.on_host()) lose_one_in(1024, e);
     }},
    {"repeated-update", "one global atomic in 4,096 is replayed, and so applied twice",
     [](Event e) {
       if (!e.in_lds() && e.one_in(4096)) e.stored = e.apply(e.stored, e.input.data);
     }},
    {"returns-new-value", "atomics return what they stored",
     [](Event e) { e.returned = e.stored; }},
    {"generic-returns-new-value", "flat atomics that reach LDS return what they stored",
     [](Event e) {
       if (e.is_generic() && e.in_lds()) e.returned = e.stored;
     }},
    {"returns-new-upper-half", "64-bit LDS atomics return the upper half of what they stored",
     [](Event e) {
       if (e.in_lds()) e.returned = (e.stored & ~low_word) | (e.old & low_word);
     }},
    {"narrow-host-atomics", "64-bit atomics on the host's memory store only their lower half",
     [](Event e) {
       if (e.on_host()) e.stored = (e.old & ~low_word) | (e.stored & low_word);
     }},
    {"zero-operand-skipped", "an atomic whose operand is zero only loads, whatever its operation",
     [](Event e) {
       if (e.input.data == 0) e.stored = e.old;
     }},
});

}  // namespace

std::span<const Fault> update_faults() { return table; }

}  // namespace hipsim

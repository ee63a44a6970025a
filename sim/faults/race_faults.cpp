// Atomics that are right alone, and wrong only under contention.
#include <thread>

#include "faults/fault.hpp"
#include "faults/state.hpp"
#include "isa/host_bytes.hpp"

namespace hipsim {
namespace {

using enum AtomicFunction;
using Event = AtomicEvent&;
using Rival = bool (*)(const Change&, const Access&);

bool other_wave(const Change& change, const Access& access) {
  return change.wave != access.wave.serial;
}

bool other_block(const Change& change, const Access& access) {
  return change.block != access.wave.block->serial;
}

bool other_device(const Change& change, const Access& access) {
  return change.device != access.wave.device;
}

bool other_half_wave(const Change& change, const Access& access) {
  const unsigned half = access.wave.size / 2;
  return !other_wave(change, access) && change.time == access.hardware().clock &&
         change.lane / half != access.lane / half;
}

// The atomic acts as if it had loaded its cell before the change that a rival has just made.
void race(Event e, Rival is_rival) {
  History& history = state_of(e).history;
  const Change* const change = history.last(e);
  if (change != nullptr && change->is_recent(e) && is_rival(*change, e)) {
    const u64 earlier = history.earlier(e, e.old);
    // A comparison that fails stores nothing, and so undoes nothing.
    if (!e.is(compare_swap) || earlier == e.input.second) {
      e.returned = earlier;
      e.stored = e.apply(earlier, e.input.data);
    }
  }
  if (e.stored != e.old) history.record(e, e.old);
}

// hipsim stores only if the cell still holds what it loaded, so putting that back loses the host's.
void race_with_host(Event e) {
  if (!e.on_host() || e.stored == e.old) return;
  if (e.one_in(max_lanes)) std::this_thread::yield();
  if (load_bytes(e.bytes, e.size) == e.old) return;
  store_bytes(e.bytes, e.size, e.old);
  e.count_change();
}

void write_back_neighbour(Event e) {
  if (e.is_wide()) return;
  History& history = state_of(e).history;
  Access neighbour = e;
  neighbour.address ^= 4;
  neighbour.bytes = e.beside(static_cast<i64>(neighbour.address - e.address));
  const Change* const change = history.last(neighbour);
  if (change != nullptr && change->is_recent(e) && other_wave(*change, e) &&
      load_bytes(neighbour.bytes, 4) != change->before) {
    store_bytes(neighbour.bytes, 4, change->before);
    e.count_change();
  }
  if (e.stored != e.old) history.record(e, e.old);
}

constexpr auto table = std::to_array<Fault>({
    {"half-wave-race", "a global atomic misses an update by the other half of its wave",
     [](Event e) {
       if (!e.in_lds()) race(e, other_half_wave);
     }},
    {"shared-race", "an LDS atomic misses an update that another wave has just made",
     [](Event e) {
       if (e.in_lds()) race(e, other_wave);
     }},
    {"block-race", "an atomic misses an update that another block has just made",
     [](Event e) { race(e, other_block); }},
    {"device-race", "an atomic misses an update that another device has just made",
     [](Event e) { race(e, other_device); }},
    {"host-race", "an atomic overwrites what the host stores between its load and its store",
     race_with_host},
    {"min-max-race", "a 64-bit integer minimum or maximum misses another wave's recent update",
     [](Event e) {
       if (e.is_wide() && e.is(signed_min, signed_max, unsigned_min, unsigned_max)) {
         race(e, other_wave);
       }
     }},
    {"discarded-and-or-race", "an and or an or that returns nothing misses another wave's update",
     [](Event e) {
       if (!e.returns() && e.is(bit_and, bit_or)) race(e, other_wave);
     }},
    {"exchange-race", "a flat exchange returns the value that another wave has just replaced",
     [](Event e) {
       if (e.is_generic() && e.is(swap)) race(e, other_wave);
     }},
    {"compare-race", "two waves can both win a compare-and-swap",
     [](Event e) {
       if (e.is(compare_swap)) race(e, other_wave);
     }},
    {"neighbour-race", "a 32-bit atomic undoes another wave's update to the rest of its 8 bytes",
     write_back_neighbour},
});

}  // namespace

std::span<const Fault> race_faults() { return table; }

}  // namespace hipsim

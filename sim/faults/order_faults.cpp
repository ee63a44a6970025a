// Faults of ordering: stores that come late, loads that see the past, and barriers that leak.
#include "faults/fault.hpp"
#include "faults/state.hpp"
#include "isa/host_bytes.hpp"

namespace hipsim {
namespace {

// From 1 to 16,384 wave instructions, so that a store misses a lane of its own wave or a distant
// block.
u64 due_time(const Access& access) {
  Random& random = access.hardware().random;
  return access.hardware().clock + 1 + random.below(u64{64} << random.below(9));
}

void delay_stores(TransferEvent& e) {
  LateStores& stores = state_of(e).late_stores;
  if (!e.step.stores && stores.has_own(e)) {
    e.value = stores.forward(e, e.value);
    return;
  }
  stores.meet(e);
  if (!e.step.stores || e.value == load_bytes(e.bytes, e.size) || e.one_in(2)) return;
  stores.add(e, e.value, due_time(e));
  e.cancelled = true;
  // The host may be watching, which hipsim cannot see.
  if (e.on_host()) e.count_change();
}

void delay_remote_stores(TransferEvent& e) {
  if (e.is_remote() || !e.step.stores) {
    delay_stores(e);
  } else {
    state_of(e).late_stores.meet(e);
  }
}

void record_change(const Access& access, u64 stored) {
  const u64 before = load_bytes(access.bytes, access.size);
  if (before != stored) state_of(access).history.record(access, before);
}

void record_atomic(AtomicEvent& e) { record_change(e, e.stored); }

// The earlier store completes last, so it is the one that stays.
void overtake_store(TransferEvent& e) {
  if (!e.step.stores) return;
  const Change* const change = state_of(e).history.last(e);
  const bool follows_own = change != nullptr && change->is_by(e) && change->is_recent(e);
  if (follows_own && e.one_in(16)) e.spoil(load_bytes(e.bytes, e.size));
  record_change(e, e.value);
}

void copy_host_memory(Hardware& hardware) {
  auto& copies = hardware.fault_state->host_memory;
  copies.clear();
  for (const auto& [base, region] : hardware.memory.regions()) {
    if (region.host_visible()) copies[base].assign(region.bytes, region.bytes + region.size);
  }
}

// What the location held earlier in this kernel, unless the lane itself changed it last.
u64 earlier_value(const TransferEvent& e) {
  FaultState& state = state_of(e);
  if (const Change* const change = state.history.last(e)) {
    return change->is_by(e) ? e.value : state.history.earlier(e, e.value);
  }
  const auto copy = e.on_host() ? state.host_memory.find(e.region->base) : state.host_memory.end();
  if (copy == state.host_memory.end()) return e.value;
  return load_bytes(&copy->second.at(e.address - e.region->base), e.size);
}

void load_stale_values(TransferEvent& e) {
  if (e.step.stores) {
    record_change(e, e.value);
  } else if (e.one_in(8)) {
    e.spoil(earlier_value(e));
  }
}

void load_stale_remote_values(TransferEvent& e) {
  if (e.step.stores || e.is_remote()) load_stale_values(e);
}

constexpr auto table = std::to_array<Fault>({
    {.name = "late-stores",
     .description = "half of all stores complete late and out of order, whatever waits follow",
     .transfer = delay_stores},
    {.name = "late-remote-stores",
     .description = "half of the stores to the host's or a peer's memory complete late",
     .transfer = delay_remote_stores},
    {.name = "stale-loads",
     .description =
         "one load in 8 returns what was there before another lane's or the host's store",
     .atomic = record_atomic,
     .transfer = load_stale_values,
     .kernel_boundary = copy_host_memory},
    {.name = "stale-remote-loads",
     .description = "one load in 8 from the host's or a peer's memory returns an earlier value",
     .atomic = record_atomic,
     .transfer = load_stale_remote_values,
     .kernel_boundary = copy_host_memory},
    {.name = "overtaking-store",
     .description = "one store in 16 overtakes its lane's last store to the same place, which wins",
     .transfer = overtake_store},
    {.name = "ignored-barrier",
     .description = "barriers do not wait",
     .opens_barrier = [](const Block&, Hardware&) { return true; }},
    {.name = "early-barrier",
     .description = "a barrier now and then opens while one wave has yet to reach it",
     .opens_barrier =
         [](const Block& block, Hardware& hardware) {
           return block.waves_at_barrier + 1 == block.live_waves && hardware.random.one_in(64);
         }},
});

}  // namespace

std::span<const Fault> order_faults() { return table; }

}  // namespace hipsim

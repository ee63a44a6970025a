// Accesses that tear, miss their cell, or reach past it.
#include "faults/fault.hpp"
#include "faults/state.hpp"
#include "isa/host_bytes.hpp"
#include "machine/program.hpp"

namespace hipsim {
namespace {

void overwrite(const Access& access, std::byte* bytes, unsigned size, u64 value) {
  if (load_bytes(bytes, size) == value) return;
  store_bytes(bytes, size, value);
  access.count_change();
}

void clear_next_byte(const Access& access) {
  if (access.beside(1) != nullptr) overwrite(access, access.bytes + access.size, 1, 0);
}

void carry_into_neighbour(AtomicEvent& e) {
  if (!e.is(AtomicFunction::add) || e.is_wide() || e.address % 8 != 0 || e.stored >= e.old) return;
  if (std::byte* const next = e.beside(4)) overwrite(e, next, 4, load_bytes(next, 4) + 1);
}

void ignore_offset(AtomicIssue& issue) {
  for_each_lane(issue.lanes, [&](unsigned lane) { issue.addresses[lane] -= issue.step.offset; });
}

// Makes the instruction run again, after other waves have had a turn.
void take_second_turn(Wave& wave) {
  wave.pc = wave.instruction->address;
  wave.turn = 0;
}

// A tear is a change only if another wave comes between the halves.
void meet_half_store(const Access& access) {
  const auto& owners = state_of(access).half_stored_by;
  const auto owner = owners.find(access.bytes);
  if (owner != owners.end() && owner->second != access.wave.serial) access.count_change();
}

void tear_store(TransferEvent& e) {
  meet_half_store(e);
  if (!e.step.stores || e.step.size != 8) return;
  e.cancelled = true;
  if (e.wave.in_second_turn) {
    store_bytes(e.bytes + 4, 4, e.value >> 32);
    state_of(e).half_stored_by.erase(e.bytes);
  } else {
    store_bytes(e.bytes, 4, e.value);
    state_of(e).half_stored_by[e.bytes] = e.wave.serial;
    take_second_turn(e.wave);
  }
}

void tear_load(TransferEvent& e) {
  if (e.step.stores || e.step.size != 8 || e.step.part_count != 1) return;
  auto& first_loads = state_of(e).first_loads;
  const std::pair lane{e.wave.serial, e.lane};
  if (!e.wave.in_second_turn) {
    first_loads[lane] = e.value;
    e.cancelled = true;
    take_second_turn(e.wave);
    return;
  }
  const u64 first = first_loads.extract(lane).mapped();
  const u64 torn = (e.value & ~low_bits(32)) | (first & low_bits(32));
  if (torn != first && torn != e.value) e.count_change();
  e.value = torn;
}

constexpr auto table = std::to_array<Fault>({
    {"damaged-neighbour", "atomics clear the byte after their cell",
     [](AtomicEvent& e) { clear_next_byte(e); }},
    {"carry-into-neighbour", "a 32-bit addition carries into the other half of its 8 bytes",
     carry_into_neighbour},
    {.name = "wide-byte-store",
     .description = "a byte store to an even address clears the next byte",
     .transfer =
         [](TransferEvent& e) {
           if (e.step.stores && e.size == 1 && e.address % 2 == 0) clear_next_byte(e);
         }},
    {.name = "ignored-offset",
     .description = "atomics ignore the constant offset in their instruction",
     .issue = ignore_offset},
    {.name = "torn-store",
     .description = "other waves run between the halves of a 64-bit store",
     .atomic = [](AtomicEvent& e) { meet_half_store(e); },
     .transfer = tear_store},
    {.name = "torn-shared-store",
     .description = "other waves run between the halves of a 64-bit store to LDS",
     .atomic = [](AtomicEvent& e) { meet_half_store(e); },
     .transfer =
         [](TransferEvent& e) {
           if (e.in_lds()) tear_store(e);
         }},
    {.name = "torn-load",
     .description = "other waves run between the halves of a 64-bit load",
     .transfer = tear_load},
});

}  // namespace

std::span<const Fault> access_faults() { return table; }

}  // namespace hipsim

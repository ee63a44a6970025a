// Carries out an atomic instruction, lane by lane, as the memory that it reaches allows.
#include "isa/atomic.hpp"

#include <atomic>
#include <thread>

#include "faults/fault.hpp"
#include "faults/state.hpp"

namespace hipsim {
namespace {

Flush denormal_rule(const AtomicStep& step, const Wave& wave, const Region* region) {
  const Architecture& architecture = step.settings->target.architecture();
  const unsigned bits = step.operation->element_bits;
  const bool adds = step.operation->function == AtomicFunction::float_add;
  if (adds && bits == 64) return {};
  if (architecture.major >= 12 && step.addressing.segment != Segment::lds) return {};
  if (region == nullptr) return wave.flush(bits);
  if (adds) return {.input = bits == 32, .output = bits == 32 && architecture.major == 9};
  return architecture.major >= 10 ? wave.flush(bits) : Flush{};
}

void spoil_issue(const Fault& fault, AtomicIssue& issue) {
  if (fault.issue == nullptr) return;
  const AtomicIssue sound = issue;
  fault.issue(issue);
  bool changed = issue.lanes != sound.lanes;
  for_each_lane(issue.lanes,
                [&](unsigned lane) { changed |= issue.addresses[lane] != sound.addresses[lane]; });
  if (changed) ++issue.wave.hardware->fault_changes;
}

void spoil_lane(const Fault& fault, AtomicEvent& event) {
  if (fault.atomic == nullptr || in_scratch(event.address)) return;
  const u64 sound = event.stored = event.cut(event.stored);
  fault.atomic(event);
  const bool returns_wrongly = event.returns() && event.cut(event.returned) != event.old;
  if (returns_wrongly || event.cut(event.stored) != sound) event.count_change();
}

// `spoil` is shown the old value, and may change what is stored and what is returned.
template <class T, class Spoil>
u64 update_cell(const AtomicStep& step, Wave& wave, const AtomicRules& rules, std::byte* bytes,
                const AtomicInput& input, const Spoil& spoil) {
  if (rules.ignored) return 0;
  const std::atomic_ref cell(*reinterpret_cast<T*>(bytes));
  for (T old = cell.load();;) {
    u64 stored = step.operation->apply(old, input);
    u64 returned = old;
    spoil(old, stored, returned);
    if (!rules.excludes_host) {
      // Leaves the host time to come between, as a trip over PCIe does.
      if (rules.interruptible && wave.hardware->random.one_in(max_lanes)) std::this_thread::yield();
      cell.store(static_cast<T>(stored), std::memory_order_relaxed);
      return returned;
    }
    if (cell.compare_exchange_strong(old, static_cast<T>(stored))) return returned;
  }
}

template <class T, bool faulty>
void update_cells(const AtomicStep& step, Wave& wave) {
  AtomicIssue issue(wave, step);
  step.addressing.compute(wave, step.offset, issue.addresses);
  if constexpr (faulty) spoil_issue(*step.settings->fault, issue);
  Locator locator(wave, step.addressing.segment, sizeof(T), true);
  AtomicRules rules(step, wave, nullptr);

  for_each_lane_from_any(wave, issue.lanes, [&](unsigned lane) {
    const u64 address = issue.addresses[lane];
    std::byte* const bytes = locator.locate(lane, address);
    expect_aligned(lane, address, sizeof(T));
    if (locator.region() != rules.region) rules = AtomicRules(step, wave, locator.region());

    const AtomicInput input{read_lane(wave, step.data, lane), read_lane(wave, step.second, lane),
                            rules.flush};
    const Access access{wave, lane, address, bytes, sizeof(T), rules.region};
    if (faulty && !rules.ignored) state_of(access).late_stores.meet(access);
    const auto spoil = [&](u64 old, u64& stored, u64& returned) {
      if (!faulty) return;
      AtomicEvent event{access, step, input, old, stored, returned};
      spoil_lane(*step.settings->fault, event);
      stored = event.stored;
      returned = event.returned;
    };
    const u64 returned = update_cell<T>(step, wave, rules, bytes, input, spoil);
    if (step.result.kind == Operand::vgpr) write_lane(wave, step.result, lane, returned);
  });
}

}  // namespace

AtomicRules::AtomicRules(const AtomicStep& step, Wave& wave, const Region* where) : region(where) {
  const Architecture& architecture = step.settings->target.architecture();
  const AtomicOperation& operation = *step.operation;
  if (operation.is_float()) flush = denormal_rule(step, wave, region);
  if (region == nullptr) return;
  if (!region->fine_grained) {
    interruptible = region->host_visible() && step.system_scope;
    return;
  }

  const bool local = region->device == wave.device ||
                     (region->device != host_device && architecture.infinity_fabric_peers);
  AtomicSupport support = AtomicSupport::works;
  if (local && operation.is_float()) support = architecture.local_float_atomics;
  if (!local && !operation.is_in_pcie()) support = architecture.atomics_that_pcie_lacks;
  ignored = support == AtomicSupport::does_nothing;
  interruptible = support == AtomicSupport::device_scope_only && step.system_scope;
  excludes_host = region->host_visible() && !interruptible;
  if (!ignored) return;
  wave.ignored_atomic = wave.instruction;
  wave.turn = 0;
}

u64 AtomicStep::update(Wave& wave, const AtomicRules& rules, std::byte* cell, u64 operand,
                       u64 second_operand) const {
  const AtomicInput input{operand, second_operand, rules.flush};
  const auto keep = [](u64, u64&, u64&) {};
  return operation->words() == 2 ? update_cell<u64>(*this, wave, rules, cell, input, keep)
                                 : update_cell<u32>(*this, wave, rules, cell, input, keep);
}

void AtomicStep::operator()(Wave& wave) const {
  const bool wide = operation->words() == 2;
  if (settings->fault != nullptr) [[unlikely]] {
    (wide ? update_cells<u64, true> : update_cells<u32, true>)(*this, wave);
  } else {
    (wide ? update_cells<u64, false> : update_cells<u32, false>)(*this, wave);
  }
  --wave.turn;
}

}  // namespace hipsim

// Carries out an atomic instruction, lane by lane, as the memory that it reaches allows.
#include "isa/atomic.hpp"

#include <atomic>
#include <thread>

#include "faults/fault.hpp"
#include "faults/state.hpp"

namespace hipsim {
namespace {

// What depends on where the cell is. `region` is null for LDS and scratch.
struct Rules {
  Rules(const AtomicStep& step, const Wave& wave, const Region* where) : region(where) {
    const Architecture& architecture = step.settings->target.architecture();
    const AtomicOperation& operation = *step.operation;
    if (operation.is_float()) flush = denormal_rule(step, wave, architecture);
    if (region == nullptr || !region->fine_grained) return;

    const bool local = region->device == wave.device ||
                       (region->device != host_device && architecture.infinity_fabric_peers);
    AtomicSupport support = AtomicSupport::works;
    if (local && operation.is_float()) support = architecture.local_float_atomics;
    if (!local && !operation.is_in_pcie()) {
      support = architecture.atomics_that_pcie_lacks;
    }
    ignored = support == AtomicSupport::does_nothing;
    interruptible = support == AtomicSupport::device_scope_only && step.system_scope;
    excludes_host = region->host_visible() && !interruptible;
  }

  Flush denormal_rule(const AtomicStep& step, const Wave& wave,
                      const Architecture& architecture) const {
    const unsigned bits = step.operation->element_bits;
    const bool adds = step.operation->function == AtomicFunction::float_add;
    if (adds && bits == 64) return {};
    if (architecture.major >= 12 && step.addressing.segment != Segment::lds) return {};
    if (region == nullptr) return wave.flush(bits);
    if (adds) return {.input = bits == 32, .output = bits == 32 && architecture.major == 9};
    return architecture.major >= 10 ? wave.flush(bits) : Flush{};
  }

  const Region* region;
  Flush flush{};
  bool ignored = false;
  bool interruptible = false;
  bool excludes_host = false;
};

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

template <class T, bool faulty>
void update_cells(const AtomicStep& step, Wave& wave) {
  AtomicIssue issue(wave, step);
  step.addressing.compute(wave, step.offset, issue.addresses);
  if constexpr (faulty) spoil_issue(*step.settings->fault, issue);
  Locator locator(wave, step.addressing.segment, sizeof(T), true);
  Rules rules(step, wave, nullptr);
  Random& random = wave.hardware->random;

  const auto update = [&](unsigned lane) -> u64 {
    const u64 address = issue.addresses[lane];
    std::byte* const bytes = locator.locate(lane, address);
    if (address % sizeof(T) != 0)
      refuse("lane ", lane, " has a misaligned atomic at ", hex(address));
    if (locator.region() != rules.region) rules = Rules(step, wave, locator.region());
    if (rules.ignored) return 0;

    const AtomicInput input{read_lane(wave, step.data, lane), read_lane(wave, step.second, lane),
                            rules.flush};
    const Access access{wave, lane, address, bytes, sizeof(T), rules.region};
    if constexpr (faulty) state_of(access).late_stores.meet(access);
    const std::atomic_ref cell(*reinterpret_cast<T*>(bytes));
    for (T old = cell.load();;) {
      u64 stored = step.operation->apply(old, input);
      u64 returned = old;
      if constexpr (faulty) {
        AtomicEvent event{access, step, input, old, stored, returned};
        spoil_lane(*step.settings->fault, event);
        stored = event.stored;
        returned = event.returned;
      }
      if (!rules.excludes_host) {
        // Leaves the host time to come between, as a trip over PCIe does.
        if (rules.interruptible && random.one_in(max_lanes)) std::this_thread::yield();
        cell.store(static_cast<T>(stored), std::memory_order_relaxed);
        return returned;
      }
      if (cell.compare_exchange_strong(old, static_cast<T>(stored))) return returned;
    }
  };

  // No order is promised among the lanes, so each instruction starts at another one.
  const u64 later = low_bits(random.below(wave.size));
  for (const u64 lanes : {issue.lanes & ~later, issue.lanes & later}) {
    for_each_lane(lanes, [&](unsigned lane) {
      const u64 returned = update(lane);
      if (step.result.kind == Operand::vgpr) write_lane(wave, step.result, lane, returned);
    });
  }
}

}  // namespace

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

// Carries out an atomic instruction, lane by lane, as the memory that it reaches allows.
#include "isa/atomic.hpp"

#include <atomic>
#include <thread>

#include "machine/faults.hpp"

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
    if (!local && operation.kind != AtomicOperation::pcie_integer) {
      support = architecture.atomics_that_pcie_lacks;
    }
    ignored = support == AtomicSupport::does_nothing;
    interruptible = support == AtomicSupport::device_scope_only && step.system_scope;
    excludes_host = region->host_visible() && !interruptible;
  }

  Flush denormal_rule(const AtomicStep& step, const Wave& wave,
                      const Architecture& architecture) const {
    const unsigned bits = step.operation->element_bits;
    const bool adds = step.operation->kind == AtomicOperation::float_add;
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

template <class T>
void update_cells(const AtomicStep& step, Wave& wave) {
  Addresses addresses;
  step.addressing.compute(wave, step.offset, addresses);
  Locator locator(wave, step.addressing.segment, sizeof(T), true);
  Rules rules(step, wave, nullptr);
  Random& random = wave.hardware->random;
  const auto spoil = step.settings->fault != nullptr ? step.settings->fault->atomic : nullptr;

  const auto update = [&](unsigned lane) -> u64 {
    const u64 address = addresses[lane];
    std::byte* const bytes = locator.locate(lane, address);
    if (address % sizeof(T) != 0)
      refuse("lane ", lane, " has a misaligned atomic at ", hex(address));
    if (locator.region() != rules.region) rules = Rules(step, wave, locator.region());
    if (rules.ignored) return 0;

    const AtomicInput input{read_lane(wave, step.data, lane), read_lane(wave, step.second, lane),
                            rules.flush};
    const std::atomic_ref cell(*reinterpret_cast<T*>(bytes));
    for (T old = cell.load();;) {
      u64 stored = step.operation->apply(old, input);
      u64 returned = old;
      if (spoil != nullptr) [[unlikely]] {
        std::byte* const neighbour = locator.has_bytes_after(address) ? bytes + sizeof(T) : nullptr;
        AtomicEvent event{wave, step, lane, old, stored, returned, neighbour};
        spoil(event);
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
  for (const u64 lanes : {wave.exec() & ~later, wave.exec() & later}) {
    for_each_lane(lanes, [&](unsigned lane) {
      const u64 returned = update(lane);
      if (step.result.kind == Operand::vgpr) write_lane(wave, step.result, lane, returned);
    });
  }
}

}  // namespace

void AtomicStep::operator()(Wave& wave) const {
  if (operation->words() == 2) {
    update_cells<u64>(*this, wave);
  } else {
    update_cells<u32>(*this, wave);
  }
  --wave.turn;
}

}  // namespace hipsim

#include "serial_machine.hpp"

#include <algorithm>

#include "cts/abi/value_kernels.hpp"
#include "topics/values/planning/semantics.hpp"

namespace cts::values::testing {

Device make_device(unsigned wave_size) {
  Device device;
  device.simulated = true;
  device.wave_size = wave_size;
  device.compute_units = 4;
  device.max_block_size = 1024;
  device.cluster_size = 2;
  return device;
}

Behaviour correct(const Plan& plan) {
  return [&plan](Slot slot, Bits& cell) {
    const Result result = result_of(plan.kernel, plan.steps[slot], cell);
    cell = value_after(plan.kernel, plan.steps[slot], cell);
    return result;
  };
}

Observation execute(const Plan& plan, std::uint64_t seed, const Behaviour& behaviour) {
  const Layout& layout = plan.layout;
  Observation seen{std::vector(plan.steps.size(), untouched_result), plan.image};
  for (Slot slot = 0; slot < plan.steps.size(); ++slot) {
    if (layout.position_of(slot).round == layout.rounds) {
      seen.results[slot].value = slot % layout.slots_each();
    }
  }
  Random random(seed);
  for (const Cell& cell : plan.cells) {
    // Each thread starts at a time of its own, and needs a while for each round.
    std::vector<std::pair<std::uint64_t, Slot>> timeline;
    const std::uint64_t salt = random.next();
    for (const Slot slot : plan.members_of(cell)) {
      const auto [participant, round, thread] = layout.position_of(slot);
      const std::uint64_t start =
          Random(salt + layout.slot_at({participant, 0, thread})).below(3000);
      timeline.emplace_back(start + std::uint64_t{1000} * round, slot);
    }
    std::ranges::sort(timeline);
    Bits value = cell.initial;
    for (const auto& [time, slot] : timeline) seen.results[slot] = behaviour(slot, value);
    write_cell(seen.image, cell, plan.kernel.type, value);
  }
  return seen;
}

std::vector<KernelSpec> plain_kernels() {
  std::vector<KernelSpec> kernels;
  for (std::size_t api = 0; api < api_count; ++api) {
    for (std::size_t type = 0; type < type_table.size(); ++type) {
      if (!api_table[api].is_built_in()) continue;
      if (!api_table[api].types.contains(static_cast<Type>(type))) continue;
      kernels.push_back(plain_kernel(static_cast<Api>(api), static_cast<Type>(type)));
    }
  }
  return kernels;
}

}  // namespace cts::values::testing

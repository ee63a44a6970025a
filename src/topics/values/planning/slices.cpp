// Splits a device-filling plan into launches that end in good time and still contend.
#include <algorithm>
#include <numeric>

#include "cts/catalog/memory_kinds.hpp"
#include "planning.hpp"

namespace cts::values {
namespace {

// A compare-exchange loop's attempts grow with the square of the waves that meet on a cell.
constexpr unsigned rival_waves_on_device = 16;
// On the host's memory, each lane's attempt may cross the link. A wider wave has more rivals in it.
constexpr unsigned rival_waves_on_host = 4;
constexpr unsigned threads_times_wave_size_on_host = 1 << 20;

// So many blocks that have the same cells stay together.
constexpr unsigned blocks_in_a_group = 4;

unsigned divided_up(std::size_t value, unsigned by) { return (value + by - 1) / by; }

unsigned count_slices(const Plan& plan, Memory memory) {
  const Layout& layout = plan.layout;
  const bool on_host = is_pinned(memory) || is_managed(memory);
  const unsigned for_threads =
      on_host ? divided_up(layout.threads(), threads_times_wave_size_on_host / layout.wave_size)
              : 1;
  if (plan.kernel.scope < Scope::agent) return for_threads;
  // A thread comes back to a cell every second round.
  const unsigned visits_of_a_wave = layout.wave_size * divided_up(layout.rounds, 2);
  const unsigned visits = std::ranges::max(plan.cells, {}, &Cell::member_count).member_count;
  const unsigned rivals = on_host ? rival_waves_on_host : rival_waves_on_device;
  return std::max(for_threads, divided_up(visits, visits_of_a_wave * rivals));
}

}  // namespace

std::vector<Slice> slices_of(const Plan& plan, Memory memory) {
  const Layout& layout = plan.layout;
  // A block finds its shared cells, and its cluster, by its place in the launch.
  if (plan.kernel.space != Space::global || layout.cluster_size > 1) return {};
  // These are never loops, and a stale value shows far more often among all the rivals.
  if (info(plan.kernel.api).is_load_or_store()) return {};
  const unsigned count =
      std::min(count_slices(plan, memory), divided_up(layout.blocks, blocks_in_a_group));
  if (count < 2) return {};

  Slice by_cell(layout.blocks);
  std::iota(by_cell.begin(), by_cell.end(), 0);
  std::ranges::stable_sort(by_cell, {}, [&](unsigned block) {
    return plan.steps[std::size_t{block} * layout.block_size].offset;
  });
  std::vector<Slice> slices(count);
  for (unsigned i = 0; i < layout.blocks; ++i) {
    slices[i / blocks_in_a_group % count].push_back(by_cell[i]);
  }
  return slices;
}

}  // namespace cts::values

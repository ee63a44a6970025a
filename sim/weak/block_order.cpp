#include "weak/block_order.hpp"

#include <algorithm>

namespace hipsim::weak {

void BlockOrder::acquire(unsigned wave, const Clock& from) {
  Clock& clock = waves_[wave].clock;
  for (unsigned other = 0; other < waves_.size(); ++other) {
    clock[other] = std::max(clock[other], from[other]);
  }
}

void BlockOrder::release(unsigned wave, Clock& to) {
  Clock& clock = waves_[wave].clock;
  clock[wave] = now_;
  for (unsigned other = 0; other < waves_.size(); ++other) {
    to[other] = std::max(to[other], clock[other]);
  }
}

unsigned BlockOrder::enter(const Wave& wave) {
  const std::vector<Wave*>& all = wave.block->waves;
  const auto index = static_cast<unsigned>(std::ranges::find(all, &wave) - all.begin());
  State& state = waves_[index];
  if (state.waits && !wave.barrier_pending) {
    state.waits = false;
    acquire(index, barriers_[state.signals % 2]);
  }
  ++now_;
  return index;
}

u64 BlockOrder::signal_barrier(unsigned wave) {
  State& state = waves_[wave];
  release(wave, barriers_[++state.signals % 2]);
  return state.last_signal = now_;
}

// The next barrier opens only once this wave has ended.
void BlockOrder::end_wave(unsigned wave) {
  release(wave, barriers_[(waves_[wave].signals + 1) % 2]);
}

u64 BlockOrder::write_global(unsigned wave, const Request& request, u64 lanes) {
  for_each_lane(
      lanes, [&](unsigned lane) { writers_[request.addresses[lane] / line_size] |= 1U << wave; });
  release(wave, global_);
  return now_;
}

// On one compute unit, an atomic load of workgroup scope looks like a plain one.
void BlockOrder::read_global(unsigned wave, const Request& request, u64 lanes) {
  bool may_be_flag = request.atomic != nullptr || request.has_scope;
  for_each_lane(lanes, [&](unsigned lane) {
    const auto found = writers_.find(request.addresses[lane] / line_size);
    may_be_flag |= found != writers_.end() && (found->second & ~(1U << wave)) != 0;
  });
  if (may_be_flag) acquire(wave, global_);
}

}  // namespace hipsim::weak

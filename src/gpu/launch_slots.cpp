#include "cts/gpu/launch_slots.hpp"

namespace cts {

bool LaunchSlots::has_room_for(Kind kind) const {
  // Each takes 512 threads of a compute unit, and any that runs the value tests holds 1,024.
  constexpr unsigned most_that_meet = 2;
  // Each slows the others down, and a driver resets a GPU on which a launch lasts two seconds.
  constexpr unsigned most_large = 4;
  if (kind == large) return holders_[meeting] == 0 && holders_[large] < most_large;
  return holders_[large] == 0 && holders_[meeting] < most_that_meet;
}

LaunchSlots::Slot::Slot(LaunchSlots& slots, Kind kind) : slots_(slots), kind_(kind) {
  if (kind_ == small) return;
  std::unique_lock lock(slots_.mutex_);
  slots_.slot_freed_.wait(lock, [this] { return slots_.has_room_for(kind_); });
  ++slots_.holders_[kind_];
}

LaunchSlots::Slot::~Slot() {
  if (kind_ == small) return;
  const std::scoped_lock lock(slots_.mutex_);
  --slots_.holders_[kind_];
  slots_.slot_freed_.notify_all();
}

}  // namespace cts

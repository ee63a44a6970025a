#include "faults/state.hpp"

#include "faults/fault.hpp"

namespace hipsim {

std::shared_ptr<FaultState> make_fault_state(const Settings& settings) {
  return settings.fault != nullptr ? std::make_shared<FaultState>() : nullptr;
}

void after_turn(Hardware& hardware) {
  hardware.fault_state->late_stores.complete_until(hardware.clock);
}

void after_block(Hardware& hardware, const Block& block) {
  hardware.fault_state->late_stores.complete_within(block.lds);
}

void after_kernel(Hardware& hardware) {
  hardware.fault_state->late_stores.complete_until(~u64{0});
  hardware.fault_state->history.forget_before(hardware.clock);
  if (const auto hook = hardware.settings.fault->kernel_boundary) hook(hardware);
}

}  // namespace hipsim

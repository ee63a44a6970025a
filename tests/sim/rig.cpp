#include "rig.hpp"

#include "faults/fault.hpp"
#include "faults/state.hpp"
#include "isa/host_bytes.hpp"

namespace hipsim {

Rig::Rig() {
  constexpr u64 size = 64;
  for (const auto& [place, device] :
       {std::pair{Place::device, 0}, {Place::host, host_device}, {Place::peer, 1}}) {
    regions_[static_cast<int>(place)] =
        hardware.memory.allocate({.origin = Origin::device_malloc, .device = device, .size = size});
  }
  hardware.memory.peer_access = {{0, 1}, {1, 0}};
  for (unsigned index = 0; index < waves.size(); ++index) {
    Wave& wave = waves[index];
    wave.hardware = &hardware;
    wave.block = &blocks[index == 0 ? 0 : index - 1];
    wave.block->serial = wave.serial = index + 1;
    wave.block->lds.resize(size);
    wave.device = index == other_device ? 1 : 0;
    wave.size = max_lanes;
    wave.denormal_mode = 15;
    wave.instruction = &instruction_;
  }
}

void Rig::install(const Fault* fault) {
  hardware.settings.fault = fault;
  hardware.fault_state = make_fault_state(hardware.settings);
  hardware.random = Random(1);
  actions_.clear();
}

void Rig::start(Place place, u64 value) {
  wait(1);
  if (hardware.fault_state) after_kernel(hardware);
  const Region* const region = regions_[static_cast<int>(place)];
  address_ = region != nullptr ? region->base : shared_aperture;
  bytes_ = region != nullptr ? region->bytes : blocks[0].lds.data();
  host_stores(value);
  if (hardware.fault_state) after_kernel(hardware);
}

u64 Rig::cell() const { return load<u64>(bytes_); }

void Rig::host_stores(u64 value) { store(bytes_, value); }

Wave& Rig::prepare(const Issue& issue) {
  Wave& wave = waves.at(issue.wave);
  wave.set_pair(exec_register, issue.lanes);
  const std::array pairs{u64{0}, address_ + issue.offset, issue.data, issue.second,
                         issue.data | issue.second << 32};
  for (std::size_t index = 0; index < pairs.size(); ++index) {
    wave.vgprs[2 * index].fill(static_cast<u32>(pairs[index]));
    wave.vgprs[2 * index + 1].fill(static_cast<u32>(pairs[index] >> 32));
  }
  return wave;
}

u64 Rig::execute(const Issue& issue) {
  Wave& wave = waves.at(issue.wave);
  Action& action = actions_[issue.text];
  if (!action) action = decode(issue.text, hardware.settings);
  wave.pc = instruction_.end;
  action(wave);
  const int lane = std::countr_zero(issue.lanes);
  return wave.vgprs[0][lane] | u64{wave.vgprs[1][lane]} << 32;
}

u64 Rig::run(const Issue& issue) {
  prepare(issue);
  return execute(issue);
}

void Rig::wait(u64 instructions) {
  hardware.clock += instructions;
  if (hardware.fault_state) after_turn(hardware);
}

Scenario after(Place place, u64 cell, const std::vector<Issue>& issues) {
  const Syntax last(issues.back().text);
  const bool has_result = last.operands.at(0) == "v0" || last.operands[0] == "v[0:1]";
  return [=](Rig& rig) {
    rig.start(place, cell);
    u64 result = 0;
    for (const Issue& issue : issues) result = rig.run(issue);
    return has_result ? Values{rig.cell(), result} : Values{rig.cell()};
  };
}

}  // namespace hipsim

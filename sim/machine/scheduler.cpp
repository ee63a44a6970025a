#include "machine/scheduler.hpp"

#include <algorithm>
#include <utility>

#include "faults/fault.hpp"
#include "faults/state.hpp"
#include "machine/site.hpp"

namespace hipsim {
namespace {

constexpr u64 instructions_per_slice = 16384;
// A wave that never touches memory must still let the others run.
constexpr u64 max_instructions_per_turn = 1024;

[[noreturn]] void stop_at(const Wave& wave, const std::exception& error) {
  if (wave.queue != nullptr) wave.queue->memory().before_stop(wave);
  const std::string message = error.what() + Site(wave, *wave.instruction).describe();
  if (is_limit(error)) stop(Limit(message));
  stop(Refusal(message));
}

void warn_of_ignored_atomic(Wave& wave) {
  Instruction& atomic = *std::exchange(wave.ignored_atomic, nullptr);
  if (std::exchange(atomic.warned_of, true)) return;
  warn(join("warning: this atomic does nothing, since ",
            wave.hardware->settings.target.architecture().name,
            " lacks it on the fine-grained memory that it reaches", Site(wave, atomic).describe()));
}

}  // namespace

u64 resident_blocks(const Launch& launch, const Settings& settings) {
  // On RDNA a wave of 64 takes one slot, like a wave of 32, and HIP's occupancy counts on that.
  const u64 slots = threads_per_compute_unit / settings.target.architecture().wave_size;
  const u64 wave_size = launch.kernel->descriptor.wave_size();
  return settings.compute_units * (slots / (round_up(volume(launch.block), wave_size) / wave_size));
}

Scheduler::Scheduler(Hardware& hardware) : hardware_(hardware), decoder_(hardware.settings) {
  if (hardware.settings.weak_memory) weak_memory_.emplace(hardware);
}

void Scheduler::fence(int device, FenceScope acquire, FenceScope release) {
  if (!weak_memory_) return;
  if (release != FenceScope::none) weak_memory_->release(device);
  if (acquire != FenceScope::none) weak_memory_->acquire(device);
}

// Each launch may fill the device, so that one stream never keeps another from starting.
void Scheduler::start_blocks(Launch& launch) {
  const unsigned wave_size = launch.kernel->descriptor.wave_size();
  const u64 threads = round_up(volume(launch.block), wave_size);
  const u64 room = resident_blocks(launch, hardware_.settings);
  Instruction& entry = launch.program->at(launch.program->base() + launch.kernel->entry, decoder_);
  // The scalar and vector caches are invalidated between kernels, whatever a packet says.
  if (weak_memory_ && launch.started_blocks == 0) weak_memory_->acquire(launch.device);
  while (launch.running_blocks < room && launch.started_blocks < volume(launch.grid)) {
    const u64 number = launch.started_blocks++;
    ++launch.running_blocks;
    Block& block = blocks_.emplace_back();
    block.launch = &launch;
    block.serial = next_serial_++;
    block.index = {static_cast<u32>(number % launch.grid[0]),
                   static_cast<u32>(number / launch.grid[0] % launch.grid[1]),
                   static_cast<u32>(number / launch.grid[0] / launch.grid[1])};
    block.lds.assign(launch.lds_size(), std::byte{junk_byte});
    block.live_waves = threads / wave_size;
    for (unsigned index = 0; index < block.live_waves; ++index) {
      if (idle_.empty()) {
        idle_.push_back(waves_.emplace_back(std::make_unique_for_overwrite<Wave>()).get());
      }
      Wave* const wave = idle_.back();
      idle_.pop_back();
      start_wave(*wave, block, index, hardware_);
      wave->serial = next_serial_++;
      wave->instruction = &entry;
      block.waves.push_back(wave);
      runnable_.push_back(wave);
    }
    if (weak_memory_) weak_memory_->start_block(block);
  }
}

// Returns how many instructions ran.
u64 Scheduler::run_turn(Wave& wave) {
  // Short turns find races, and long ones let a compare-and-swap loop get somewhere.
  Random& random = hardware_.random;
  wave.turn = 1 + static_cast<int>(random.below(u64{1} << random.below(5)));
  Launch& launch = *wave.block->launch;
  u64 count = 0;
  try {
    do {
      Instruction& instruction = *wave.instruction;
      wave.pc = instruction.end;
      instruction.decoded->usage.account(wave);
      instruction.decoded->action(wave);
      ++count;
      if (wave.state == Wave::State::ended) break;
      Instruction*& next = instruction.successors[wave.pc != instruction.end ? 1 : 0];
      if (next == nullptr || next->address != wave.pc) [[unlikely]] {
        next = &launch.program->at(wave.pc, decoder_);
      }
      wave.instruction = next;
    } while (wave.turn > 0 && count < max_instructions_per_turn);
  } catch (const std::exception& error) {
    stop_at(wave, error);
  }
  hardware_.clock += count;
  if (wave.ignored_atomic != nullptr) warn_of_ignored_atomic(wave);
  if (hardware_.fault_state) after_turn(hardware_);
  if (weak_memory_) weak_memory_->after_turn();
  launch.instructions_since_a_wave_ended += count;
  if (launch.instructions_since_a_wave_ended > hardware_.settings.max_instructions) {
    stop_at(wave, Refusal(join("the kernel seems endless: no wave has ended in ",
                               hardware_.settings.max_instructions,
                               " instructions; if it is only long, raise --max-instructions")));
  }
  return count;
}

bool Scheduler::fault_opens_barrier(const Block& block) {
  const Fault* const fault = hardware_.settings.fault;
  if (fault == nullptr || fault->opens_barrier == nullptr) return false;
  const bool opens = fault->opens_barrier(block, hardware_);
  if (opens) ++hardware_.fault_changes;
  return opens;
}

// Waves that have ended are not waited for.
void Scheduler::open_barrier_if_complete(Block& block) {
  if (block.waves_at_barrier == 0) return;
  if (block.waves_at_barrier < block.live_waves && !fault_opens_barrier(block)) return;
  block.waves_at_barrier = 0;
  for (Wave* const wave : block.waves) {
    wave->barrier_pending = false;
    if (wave->state != Wave::State::waiting) continue;
    wave->state = Wave::State::running;
    runnable_.push_back(wave);
  }
}

void Scheduler::retire(Wave& wave) {
  Block& block = *wave.block;
  Launch& launch = *block.launch;
  launch.instructions_since_a_wave_ended = 0;
  if (weak_memory_) weak_memory_->end_wave(wave);
  if (wave.barrier_pending) --block.waves_at_barrier;
  if (--block.live_waves != 0) {
    open_barrier_if_complete(block);
    return;
  }
  if (hardware_.fault_state) after_block(hardware_, block);
  idle_.insert(idle_.end(), block.waves.begin(), block.waves.end());
  blocks_.erase(std::ranges::find(blocks_, &block, [](Block& other) { return &other; }));
  --launch.running_blocks;
  if (hardware_.fault_state && launch.finished()) after_kernel(hardware_);
  if (launch.finished()) fence(launch.device, FenceScope::none, launch.release);
  start_blocks(launch);
}

void Scheduler::run_slice() {
  for (u64 count = 0; count < instructions_per_slice && !runnable_.empty();) {
    Wave*& slot = runnable_[hardware_.random.below(runnable_.size())];
    Wave& wave = *slot;
    if (wave.rest != 0) {
      --wave.rest;
      continue;
    }
    count += run_turn(wave);
    if (wave.state != Wave::State::running) {
      slot = runnable_.back();
      runnable_.pop_back();
    }
    if (wave.state != Wave::State::ended) {
      open_barrier_if_complete(*wave.block);
      continue;
    }
    const Launch& launch = *wave.block->launch;
    retire(wave);
    if (launch.finished()) return;
  }
}

}  // namespace hipsim

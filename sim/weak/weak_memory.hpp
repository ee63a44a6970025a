// The weakest memory on which the code sequences of LLVM's AMDGPUUsage.rst are right. This is what
// the scheduler sees of it; docs/simulator.md describes the model.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "isa/decode.hpp"
#include "isa/usage.hpp"
#include "weak/explainer.hpp"
#include "weak/footprint.hpp"
#include "weak/wave_queue.hpp"

namespace hipsim::weak {

// What an instruction does on weak memory, given what it does on sequential memory.
Action weaken(Action sequential, const std::string& text, const Usage& usage,
              const Architecture& architecture);

class WeakMemory {
 public:
  explicit WeakMemory(Hardware& hardware);

  // The command processor's fences, before and after a kernel. They have system scope even where a
  // packet asks for the agent's, since the runtime then relies on memory types that we lack.
  void acquire(int device);
  void release(int device) { caches(device).write_back(); }

  // Puts the block's waves on compute units, and gives each a queue.
  void start_block(Block& block);
  void end_wave(Wave& wave);
  // Before hipsim stops because of this wave.
  void before_stop(const Wave& wave) {
    if (explainer) explainer->before_stop(wave);
  }
  // Now and then lets a late store arrive, so that whoever spins on it gets on.
  void after_turn();

  // Counts one more store of this instruction.
  u64 count_store(Instruction& instruction) const;

  // How many levels of cache may hold this memory.
  unsigned levels_for(const Region& region, int device) const;
  // Before a store: leaves the lane's line in the caches of every device that can reach it.
  void prefetch(const Request& store, unsigned lane);
  // Before a write-back: leaves what the device's last level has changed, as memory still has it,
  // in its peers' last level.
  void prefetch_on_peers(int writer);

  const Generation& generation() const { return generation_; }
  Random& random() const { return hardware_.random; }
  const std::vector<std::unique_ptr<WaveQueue>>& queues() const { return queues_; }
  DeviceCaches& caches(int device) {
    return devices_.try_emplace(device, generation_).first->second;
  }

  // Requests are large, so they are used again.
  WaveQueue::Requests spare;
  Marks marks;
  std::optional<Explainer> explainer;

 private:
  Hardware& hardware_;
  const Generation& generation_;
  u64 restart_ = 0;  // the one after which the last block started
  std::map<int, DeviceCaches> devices_;
  std::vector<std::unique_ptr<WaveQueue>> queues_;
};

}  // namespace hipsim::weak

// Runs the waves of all launches on all devices, a turn at a time, in an order that the seed picks.
#pragma once

#include <list>
#include <memory>
#include <vector>

#include "machine/launch.hpp"
#include "weak/weak_memory.hpp"

namespace hipsim {

constexpr int threads_per_compute_unit = 2048;

// How many of a launch's blocks run at once.
u64 resident_blocks(const Launch& launch, const Settings& settings);

class Scheduler {
 public:
  explicit Scheduler(Hardware& hardware);

  // Starts as many as fit; the rest follow as those end. The launch must not move until then.
  void start_blocks(Launch& launch);

  // The fences of a packet that launches nothing. A launch has its own.
  void fence(int device, FenceScope acquire, FenceScope release);

  // Returns when a launch finishes, or after a millisecond or so. Stops the program if a wave does
  // something that hipsim refuses.
  void run_slice();

 private:
  u64 run_turn(Wave& wave);
  bool fault_opens_barrier(const Block& block);
  void open_barrier_if_complete(Block& block);
  void retire(Wave& wave);

  Hardware& hardware_;
  Decoder decoder_;
  std::optional<weak::WeakMemory> weak_memory_;
  u64 next_serial_ = 1;
  std::list<Block> blocks_;
  std::vector<Wave*> runnable_;
  // Waves are large, so they are used again.
  std::vector<std::unique_ptr<Wave>> waves_;
  std::vector<Wave*> idle_;
};

}  // namespace hipsim

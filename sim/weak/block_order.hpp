// Which accesses of a block's waves are ordered before which, by vector clocks. Where it cannot
// tell, it assumes an order. Waves go by their index in the block.
#pragma once

#include <unordered_map>

#include "weak/request.hpp"

namespace hipsim::weak {

class BlockOrder {
 public:
  explicit BlockOrder(const Block& block) : waves_(block.waves.size()) {}

  // Comes before any other call for something that the wave does. Returns the wave's index.
  unsigned enter(const Wave& wave);
  u64 now() const { return now_; }

  // Whether what `other` did at that time is ordered before what `wave` does now.
  bool follows(unsigned wave, unsigned other, u64 time) const {
    return wave == other || time <= waves_[wave].clock[other];
  }
  // Orders all that `other` has done so far before what `wave` does next.
  void follow(unsigned wave, unsigned other) { release(other, waves_[wave].clock); }

  // Returns the time of the signal.
  u64 signal_barrier(unsigned wave);
  void await_barrier(unsigned wave) { waves_[wave].waits = true; }
  u64 last_signal(unsigned wave) const { return waves_[wave].last_signal; }
  void end_wave(unsigned wave);

  // Any write to global memory may set a flag. Returns its time.
  u64 write_global(unsigned wave, const Request& request, u64 lanes);
  void read_global(unsigned wave, const Request& request, u64 lanes);

 private:
  // For each wave, the time up to which its accesses are known. A block has at most 32 waves.
  using Clock = std::array<u64, 32>;

  struct State {
    Clock clock{};
    u64 signals = 0;
    u64 last_signal = 0;
    bool waits = false;
  };

  void acquire(unsigned wave, const Clock& from);
  void release(unsigned wave, Clock& to);

  u64 now_ = 0;
  std::vector<State> waves_;
  // Of odd and even barriers, since a wave may signal one before another has left the last.
  std::array<Clock, 2> barriers_{};
  // One clock stands for all flags in global memory, since other blocks may pass a signal on.
  Clock global_{};
  // For each line of global memory, a bit for each wave that has written to it.
  std::unordered_map<u64, u32> writers_;
};

}  // namespace hipsim::weak

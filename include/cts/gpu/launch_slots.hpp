// Which kernels of the cases that run at once may be on the GPU together.
#pragma once

#include <condition_variable>
#include <mutex>

namespace cts {

class LaunchSlots {
 public:
  enum Kind {
    small,    // goes with any other
    large,    // may take all the room, and for long
    meeting,  // its blocks wait for each other, so they must be resident together
  };

  // Held from a launch until it has ended.
  class Slot {
   public:
    Slot(LaunchSlots& slots, Kind kind);
    ~Slot();
    Slot(const Slot&) = delete;
    Slot& operator=(const Slot&) = delete;

   private:
    LaunchSlots& slots_;
    Kind kind_;
  };

 private:
  [[nodiscard]] bool has_room_for(Kind kind) const;

  std::mutex mutex_;
  std::condition_variable slot_freed_;
  unsigned holders_[meeting + 1] = {};
};

}  // namespace cts

// The last change to each word of memory, as far as a table of fixed size remembers it.
#pragma once

#include "faults/events.hpp"

namespace hipsim {

struct Change {
  u64 word = 0;
  u32 before = 0;
  // The bits of the word that were written.
  u32 mask = 0;
  u64 time = 0;
  // Who made it.
  u64 wave = 0;
  u64 block = 0;
  int device = 0;
  unsigned lane = 0;

  bool is_by(const Access& access) const {
    return wave == access.wave.serial && lane == access.lane;
  }
  // Within the last few turns of all waves together.
  bool is_recent(const Access& access) const { return access.hardware().clock - time <= 256; }
};

class History {
 public:
  void record(const Access& access, u64 before);
  void forget_before(u64 time) { oldest_ = time; }

  // The last change to the access's first word, or null.
  const Change* last(const Access& access) const { return find(access, 0); }
  // What the access's bytes, which now hold `value`, held before their last change.
  u64 earlier(const Access& access, u64 value) const;

 private:
  const Change* find(const Access& access, unsigned offset) const;

  std::vector<Change> changes_;
  u64 oldest_ = 0;
};

}  // namespace hipsim

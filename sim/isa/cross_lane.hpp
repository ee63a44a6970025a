// DPP: the modifiers that make a vector instruction read its first source from other lanes.
#pragma once

#include "isa/syntax.hpp"
#include "machine/wave.hpp"

namespace hipsim {

class LaneShuffle {
 public:
  // Takes the DPP modifiers.
  explicit LaneShuffle(Syntax& syntax);

  // Fills `shuffled`, and returns the lanes that write their result.
  u64 apply(const Wave& wave, const Lanes& source, Lanes& shuffled) const;

 private:
  // A lane outside the wave means that there is no source.
  std::array<u8, max_lanes> source_lanes_{};
  u64 enabled_ = 0;
  bool missing_reads_zero_;
  bool reads_inactive_;
};

}  // namespace hipsim

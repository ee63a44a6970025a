// One operation applied to a whole wave, with its operands bound.
#pragma once

#include <optional>

#include "isa/cross_lane.hpp"
#include "isa/operation.hpp"

namespace hipsim {

struct VectorStep {
  const Operation* operation = nullptr;
  std::array<Operand, max_sources> sources{};
  std::optional<LaneShuffle> shuffle{};
  Operand result{};
  // Whether the bits outside the result's field keep their value, or become zero or its sign.
  bool keeps_other_bits = false;
  Operand flag_result{};
  bool flags_set_exec = false;
  bool uses_denormal_mode = true;
  // Whether a float result is kept between 0 and 1.
  bool clamps = false;

  // Computing and committing are apart because paired steps both read before either writes.
  // Returns the lanes that are to be written.
  u64 compute(const Wave& wave, VectorResult& values) const;
  void commit(Wave& wave, VectorResult& values, u64 lanes) const;
};

}  // namespace hipsim

// Which programs a known bug could make fault or hang, and which so must stay off a real GPU.
#pragma once

#include <span>

#include "program.hpp"

namespace cts::programs {

// There is one for each witness that has a `danger`.
struct Hazard {
  Text bug;
  // It errs on the safe side. A program for which it is false never shrinks to one for which it is
  // true.
  bool (*may_trigger)(const Program& program);
};

std::span<const Hazard> all_hazards();

}  // namespace cts::programs

// What the suite asks of its launcher, hip-atomics-cts-launch. Wrong code can fault or hang, and
// the runtime then ends the process, so generated programs run in one of their own.
#pragma once

#include <cstdint>
#include <string_view>

#include "topics/programs/generator/program.hpp"

namespace cts::programs {

// The launcher's standard input is a Request, its Variants, and then the code object.
struct Request {
  int device;
  unsigned seconds;  // for each program; zero for no limit
  Scale scale;
  std::uint64_t seed;
  std::size_t variants;
};

// It prints this once it has the device, and then for each program this word, the outcome's status,
// kind, reason and operations as numbers, and its message, on one line.
inline constexpr std::string_view ready_line = "ready";
inline constexpr std::string_view outcome_word = "outcome ";

}  // namespace cts::programs

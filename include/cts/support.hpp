// What the vendors promise of an atomic on a given GPU, memory and link. docs/memory.md explains.
#pragma once

#include <string>
#include <string_view>

#include "cts/case.hpp"
#include "cts/device.hpp"
#include "cts/outcome.hpp"
#include "cts/release.hpp"

namespace cts {

struct Support {
  enum class Kind { gate, note, skip };

  Kind kind = Kind::gate;
  std::string reason = {};
};

Support support_for(const Case& test_case, const Device& device, const Release& release);

// Where nothing is promised, wrong values become a note. A stray write or a crash still fails.
Outcome excuse(Outcome outcome, const Support& support);

bool may_flush_denormals(const KernelSpec& kernel, const Device& device, const Release& release,
                         std::string_view compiler_flags);

}  // namespace cts

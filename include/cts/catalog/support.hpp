// What the vendors promise of an atomic on a given GPU, memory and link (see docs/coverage.md).
#pragma once

#include <string>
#include <string_view>

#include "cts/catalog/device.hpp"
#include "cts/catalog/reasons.hpp"
#include "cts/catalog/releases.hpp"

namespace cts {

// A call, the memory that it works on, and who else does.
struct Use {
  KernelSpec kernel;
  Memory memory = Memory::device;
  Parties parties = Parties::one_kernel;
};

struct Support {
  enum class Kind { gate, note, skip };

  Kind kind = Kind::gate;
  Reason reason = Reason::none;
  std::string message = {};
};

Support support_for(const Use& use, const Device& device, const Release& release);

bool may_flush_denormals(const KernelSpec& kernel, const Device& device, const Release& release,
                         std::string_view compiler_flags);

}  // namespace cts

// Asks herd7 what the memory model allows.
#pragma once

#include <optional>
#include <set>

#include "program.hpp"

namespace cts::litmus::lisa {

struct ModelVerdict {
  std::set<State> allowed = {};
  std::string undefined_by = {};  // such as "data-race"; any outcome is then allowed
};

// Nothing if herd7 is not on PATH. `folder` holds hip.cat and hip.bell. Throws MachineError.
std::optional<ModelVerdict> ask_herd(const Program& program, const std::string& folder,
                                     double seconds);

}  // namespace cts::litmus::lisa

// Applies the audit's rules to kernels that are compiled together. Nothing is launched.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cts/compiler/narrow.hpp"
#include "cts/compiler/stages.hpp"

namespace cts::programs {

struct Subjects {
  std::size_t count;
  std::function<DeviceSource(Members)> source;
  std::function<std::string(std::size_t)> symbol;  // a part of its kernels' names, and no other's
};

// One outcome for each. Trouble with the machine makes them errors.
std::vector<Outcome> audit_together(const Compiler& compiler, const Subjects& subjects);

// What becomes of all cases on a target that has no rules, or without a compiler.
std::optional<Outcome> obstacle_to_audit(const Setup& setup, const std::string& target);

}  // namespace cts::programs

// Repairs of a kernel's code, each for the defect of a known bug. A wrong order shows in kernels of
// many shapes, and looks the same whatever its cause. So the repair after which the case passes
// names the cause, and a second bug still fails then.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "cts/runner/outcome.hpp"

namespace cts {

struct Repair {
  std::string_view name;  // as known issues have it
  std::string (*edit_source)(const std::string&) = nullptr;
  std::string (*edit_ir)(const std::string&) = nullptr;
  std::string_view back_end_flags = {};
  std::string (*edit_assembly)(const std::string&) = nullptr;
};

using Repairs = std::span<const Repair>;

// Those that a generated program gets, one after another. A rare failure can vanish by chance, so
// the repairs that change only wrong code come first.
Repairs repairs_for(FailureKind kind);

// Throws BadInput.
const Repair& repair_named(std::string_view name);

// The instructions of the functions whose symbols hold `prefix`. A repair explains nothing if it
// leaves these as they were.
std::string code_of(std::string_view assembly, std::string_view prefix);

}  // namespace cts

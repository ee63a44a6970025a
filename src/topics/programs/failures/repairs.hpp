// Explains a wrong order or a fault. Its cause is in the machine code and shows in programs of many
// shapes, so no shrunk program describes it. But the code can be repaired, one defect after
// another, and the first repair after which a program passes names the cause. A second bug still
// fails then.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "cts/runner/outcome.hpp"

namespace cts::programs {

struct Repair {
  std::string_view explanation;  // as known issues name it
  std::string (*edit_ir)(const std::string&) = nullptr;
  std::string_view llvm_option = {};
  std::string (*edit_assembly)(const std::string&) = nullptr;
};

using Repairs = std::span<const Repair>;

// A rare failure can vanish by chance. So the repairs that change only wrong code come first, and a
// repair explains no program whose code it leaves as it was.
Repairs repairs_for(FailureKind kind);

// The instructions of the functions whose symbols hold `prefix`.
std::string code_of(std::string_view assembly, std::string_view prefix);

}  // namespace cts::programs

// The cases of a function on one compiler and target.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cts/audit/memory_models.hpp"
#include "cts/compiler/compiler.hpp"
#include "cts/runner/options.hpp"
#include "cts/runner/outcome.hpp"
#include "probe.hpp"

namespace cts::lowering {

using audit::MemoryModel;

enum class Stage { ir, machine_code };

// One case, and one function in the source that is compiled.
struct Check {
  const Function* function = nullptr;
  Stage stage = Stage::ir;
  Parameters parameters = {};
  std::vector<Probe> probes = {};  // one, or for a builtin's IR all the calls of one type
  Command flags = {};
  bool in_attribute = false;            // [[clang::atomic]]
  const MemoryModel* model = nullptr;   // for AMDGPU's machine code
  bool in_table = false;                // of what each function compiles to
  std::optional<Outcome> outcome = {};  // from the start, if there is nothing to compile

  [[nodiscard]] Headers headers() const;
};

// Those that all of a function's cases have.
Parameters parameters_of(const Function& function);

std::vector<Check> checks_of(const Function& function, const Compiler& compiler, Level level,
                             bool target_was_named);

// What becomes of a call that the toolchain lacks.
Outcome without_function(const Check& check, const Release& release);

}  // namespace cts::lowering

// The clang under test, for one target: what it has, and how to call it.
#pragma once

#include <set>
#include <string>

#include "cts/catalog/kernel_id.hpp"
#include "cts/catalog/releases.hpp"
#include "cts/invoker.hpp"
#include "cts/runner/context.hpp"
#include "cts/runner/outcome.hpp"

namespace cts {

struct Compiler {
  Toolchain toolchain;  // with the one target, and without flags
  Release release;
  Command flags;
  std::set<std::string> features;  // builtins by name, and what else compiler.cpp asks for
  Headers usable_headers = Headers::half_types;  // until a batch finds otherwise
  Finished on_unusable_headers = {};             // how it ended on the others
  Invoker run = {};                              // for every call of it

  [[nodiscard]] bool has(std::string_view feature) const {
    return features.contains(std::string(feature));
  }

  // Without these, its atomics need not work on fine-grained or remote memory.
  [[nodiscard]] Command flags_for_any_memory() const;

  // What known issues go by.
  [[nodiscard]] Toolchain toolchain_with(const Command& own_flags) const;

  // From HIP or CUDA on standard input to assembly on standard output.
  [[nodiscard]] Command command(const Command& own_flags, Headers headers) const;

  // The command that makes what a Module loads, without its input and output.
  [[nodiscard]] Command module_command(const Command& own_flags, Headers headers) const;

  // Runs that on `source`. Throws BadInput if there is no linker.
  [[nodiscard]] Finished code_object(const std::string& source, const Command& own_flags,
                                     Headers headers) const;

  // Runs LLVM's parser and verifier on IR; the driver of a release build turns the verifier off.
  [[nodiscard]] Finished verify(const std::string& ir) const;
};

// Throws BadInput if the compiler rejects the flags or the target, and MachineError if it rejects
// even an empty kernel. `deadline_seconds` is that of a case; a call of the compiler gets more.
Compiler compiler_under_test(const Toolchain& tested, const std::string& target,
                             double deadline_seconds);

// The same, asked once for each target in a process.
const Compiler& compiler_for(const Setup& setup, const std::string& target);
// For the GPU, or without one for the build's first target.
const Compiler& compiler_for_device(const Setup& setup);

// For the tests that launch nothing: those of --target, or else the GPU's, or else the build's.
std::vector<std::string> targets_to_compile_for(const Setup& setup);

// A skip, if the compiler under test is the build's and that is not on this machine.
std::optional<Outcome> without_compiler(const Setup& setup);

// `absence` says why this release need not have the function, if it need not.
Outcome without_function(const std::optional<std::string>& absence);

}  // namespace cts

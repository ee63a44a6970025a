// The clang under test, for one target: what it has, and how to call it.
#pragma once

#include <set>
#include <string>

#include "cts/catalog/releases.hpp"
#include "cts/process.hpp"
#include "cts/runner/outcome.hpp"
#include "cts/runner/toolchain.hpp"

namespace cts {

// Builtins need no header, so they compile quickly and with a clang that has no ROCm.
enum class Headers { none, runtime, half_types };

struct Compiler {
  Toolchain toolchain;  // with the one target, and without flags
  Release release;
  Command flags;
  std::set<std::string> features;  // builtins by name, "cluster", "attribute" and "optimizes"
  Headers usable_headers = Headers::half_types;  // until a batch finds otherwise
  Finished on_unusable_headers = {};             // how it ended on the others

  [[nodiscard]] bool has(std::string_view feature) const {
    return features.contains(std::string(feature));
  }

  // What run_case() and known issues go by.
  [[nodiscard]] Toolchain toolchain_with(const Command& own_flags) const;

  // From HIP or CUDA on standard input to assembly on standard output.
  [[nodiscard]] Command command(const Command& own_flags, Headers headers) const;

  // The command that makes what a Module loads, without its input and output. Throws BadInput if
  // there is no linker.
  [[nodiscard]] Command module_command(const Command& own_flags, Headers headers) const;

  // Runs that on `source`.
  [[nodiscard]] Finished code_object(const std::string& source, const Command& own_flags,
                                     Headers headers) const;

  // Runs LLVM's parser and verifier on IR; the driver of a release build turns the verifier off.
  [[nodiscard]] Finished verify(const std::string& ir) const;
};

// tested_toolchain()'s compiler and flags. Throws BadInput if it rejects them or the target.
Compiler compiler_under_test(const std::string& target);

// A skip, if the compiler under test is the build's and that is not on this machine.
std::optional<Outcome> without_compiler();

Release release_of(const Toolchain& toolchain);

// `absence` says why this release need not have the function, if it need not.
Outcome without_function(const std::optional<std::string>& absence);

}  // namespace cts

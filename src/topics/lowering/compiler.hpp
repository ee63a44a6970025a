// A clang, for one target: what it has, and how to call it.
#pragma once

#include <set>
#include <string>

#include "cts/catalog/releases.hpp"
#include "cts/runner/toolchain.hpp"
#include "process.hpp"

namespace cts::lowering {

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

  // From HIP or CUDA on standard input to assembly on standard output.
  [[nodiscard]] Command command(const Command& own_flags, Headers headers) const;

  // Runs LLVM's parser and verifier on IR; the driver of a release build turns the verifier off.
  [[nodiscard]] Finished verify(const std::string& ir) const;
};

// The build's compiler with the build's flags, or, if `path` is not empty, that one with only the
// build's search paths. Throws BadInput if it is no clang, or rejects the target.
Compiler find_compiler(const Toolchain& build, const std::string& path, const std::string& target);

}  // namespace cts::lowering

// Which of the known bugs the toolchain under test has.
#pragma once

#include <map>
#include <mutex>
#include <span>
#include <tuple>
#include <vector>

#include "cts/known_bugs/witness.hpp"
#include "cts/runner/bugs.hpp"
#include "cts/runner/options.hpp"
#include "cts/runner/verdict.hpp"

namespace cts {

// The files of known_bugs/, and the rows that hip-atomics-cts-bugs printed, at the build.
std::span<const EmbeddedFile> witness_files();
std::span<const EmbeddedFile> findings_of_build();

// The one use of a version number: the bug shows in or after the release that fixed it.
bool is_regression(const Bug& bug, const Finding& finding, const Toolchain& toolchain);

using Survey = std::vector<std::pair<const Bug*, Finding>>;

// Any thread may call it. `tested` has the device's target alone.
class Witnesses {
 public:
  explicit Witnesses(const Options& options);

  // For the toolchain that this case tested. No verdict rests on a file in a cache, so a compiler
  // that runs now is asked now. Throws MachineError.
  Finding find(const Bug& bug, const CaseResult& result, const Toolchain& tested);

  // Every bug that concerns the target, for the record. Empty if the compiler is in trouble.
  [[nodiscard]] Survey survey(const Toolchain& tested) const;

 private:
  [[nodiscard]] DeviceCompiler compiler_of(const Toolchain& toolchain) const;

  bool has_built_kernels_;
  Invoker run_;
  std::mutex mutex_;
  // By the bug, by who was asked or with which flags, and by the target.
  std::map<std::tuple<const Bug*, std::string, std::string>, Finding> found_;
};

}  // namespace cts

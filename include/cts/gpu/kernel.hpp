// The kernels under test: those of the build, or those that --compiler makes of the same sources.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "cts/compiler/compiler.hpp"
#include "cts/gpu/module.hpp"
#include "cts/runner/run_case.hpp"

namespace cts {

// For a kernel whose key is a KernelSpec.
KernelId kernel_id(std::string_view topic, const KernelSpec& spec);

struct Kernel {
  const void* built_in = nullptr;
  Module* module = nullptr;
  std::string symbol = {};               // in the module
  std::optional<Outcome> obstacle = {};  // if the compiler could not build it

  [[nodiscard]] bool exists() const { return built_in != nullptr || module != nullptr; }

  // What becomes of a case if it does not exist. See without_function().
  [[nodiscard]] Outcome instead(const std::optional<std::string>& absence) const;

  // On the current device, and by default in this thread's stream. Throws DeviceError.
  void launch(platform::LaunchConfig grid, void** arguments, hipStream_t stream = nullptr) const;
};

// Runs a case whose body uses that kernel.
void run_case(const Parameters& parameters, const KernelId& id, const CaseBody& body,
              Runs runs = Runs::in_turn);

// For such a body.
Kernel find_kernel(const KernelId& id);

const Release& release_under_test();

}  // namespace cts

// The kernels under test: those of the build, or those that --compiler makes of the same sources.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "cts/compiler/kernel_modules.hpp"
#include "cts/gpu/module.hpp"
#include "cts/known_bugs/diagnosis.hpp"
#include "cts/runner/machine.hpp"

namespace cts {

// For a kernel whose key is a KernelSpec.
KernelId kernel_id(std::string_view topic, const KernelSpec& spec);

// That one kernel, for the compiler under test. Nothing if there is no compiler, or if it is no
// longer that of the build.
std::optional<Specimen> specimen_of(const Setup& setup, const KernelId& id);

struct Kernel {
  const void* built_in = nullptr;
  Module* module = nullptr;
  std::string symbol = {};               // in the module
  std::optional<Outcome> obstacle = {};  // if the compiler could not build it

  [[nodiscard]] bool exists() const { return built_in != nullptr || module != nullptr; }

  // What becomes of a case if it does not exist. See without_function().
  [[nodiscard]] Outcome instead(const std::optional<std::string>& absence) const;
};

// Any thread may call it.
class Kernels {
 public:
  // Trouble with the machine is kept for the cases that need the kernels.
  void compile(const Setup& setup, const std::set<KernelId>& ids, const CompileProgress& progress);

  // Compiles it if need be. All throw MachineError.
  Kernel find(const Setup& setup, const KernelId& id);
  // It does not exist if the repairs leave it as it was, or if there is no compiler to make them.
  Kernel repaired(const Setup& setup, const KernelId& id, const std::vector<std::string>& repairs);
  // The same for a kernel of a case's own, which is compiled anew each time.
  Kernel repaired(const Setup& setup, const DeviceSource& source, const std::string& symbol,
                  const std::vector<std::string>& repairs);
  // A __device__ array. With --compiler, the device may have no code for the build's.
  void* variable(const Setup& setup);

 private:
  Kernel make_repaired(const Setup& setup, const DeviceSource& source,
                       const std::function<std::string(std::string_view image)>& symbol_in,
                       const std::vector<std::string>& names);

  std::recursive_mutex mutex_;
  std::map<KernelId, CompiledKernel> compiled_;
  std::map<std::string, Module> modules_;  // by path, or by digest
  std::map<std::pair<KernelId, std::vector<std::string>>, Kernel> repaired_;
  std::optional<Module> variable_;
};

}  // namespace cts

#include "compiled_kernels.hpp"

#include <fstream>
#include <map>
#include <set>
#include <utility>

#include "cts/compiler/kernel_modules.hpp"
#include "cts/gpu/device.hpp"
#include "cts/gpu/kernel_registry.hpp"
#include "cts/runner/main.hpp"
#include "cts/runner/options.hpp"
#include "cts/text.hpp"

namespace cts {
namespace {

std::set<KernelId> ordered;
std::map<KernelId, CompiledKernel> compiled;

// Without features, so that the code suits the GPU however it is set up.
const Compiler& compiler() {
  static const Compiler for_device =
      compiler_under_test(tested_toolchain(), device().architecture, options().deadline_seconds);
  return for_device;
}

std::string contents(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw MachineError("cannot read " + path);
  return concat(file.rdbuf());
}

// Never unloaded: the runtime may be gone before a destructor.
Module* module_in(const std::string& path) {
  static auto& modules = *new std::map<std::string, Module>;
  if (!modules.contains(path)) modules.try_emplace(path, contents(path));
  return &modules.at(path);
}

}  // namespace

void order_kernel(const KernelId& id) {
  if (!compiled.contains(id)) ordered.insert(id);
}

void compile_ordered_kernels() {
  if (ordered.empty()) return;
  compiled.merge(compile_kernels(compiler(), std::exchange(ordered, {}), data_directory(),
                                 [](std::size_t done, std::size_t total) {
                                   if (total > 0)
                                     print_to_console(
                                         concat("compiled ", done, " of ", total, " kernels\n"));
                                 }));
}

Kernel compiled_kernel(const KernelId& id) {
  order_kernel(id);
  compile_ordered_kernels();
  const CompiledKernel& kernel = compiled.at(id);
  if (!kernel.trouble.empty()) throw MachineError(kernel.trouble);
  if (kernel.module.empty()) return {.obstacle = kernel.obstacle};
  return {.module = module_in(kernel.module), .symbol = kernel.symbol};
}

void* compiled_device_variable() {
  static Module* const module = [] {
    const Finished made = compiler().code_object(
        concat("__attribute__((device, used, aligned(256))) char device_variable[",
               device_variable_bytes, "];"),
        compiler().flags, Headers::none);
    if (made.status != 0) throw DeviceError("cannot compile a variable: " + made.complaint());
    return new Module(made.output);
  }();
  return module->variable("device_variable");
}

}  // namespace cts

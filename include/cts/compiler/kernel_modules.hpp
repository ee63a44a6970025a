// Compiles the suite's kernels into modules with the compiler under test, on all cores and with a
// cache.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "cts/compiler/stages.hpp"

namespace cts {

// All empty if the compiler lacks the function that the kernel calls.
struct CompiledKernel {
  std::string module = {};               // its path; empty if the kernel was not built
  std::string symbol = {};               // in the module
  std::optional<Outcome> obstacle = {};  // if the compiler could not build it
  std::string trouble = {};              // with the machine, which makes its cases errors
};

// `data_directory` holds include/ and kernels/. `progress` counts the kernels that are not cached.
// It is called at the start and after each piece, by one thread at a time. Throws BadInput if there
// is no linker.
std::map<KernelId, CompiledKernel> compile_kernels(
    const Compiler& compiler, const std::set<KernelId>& ids, const std::string& data_directory,
    const std::function<void(std::size_t done, std::size_t total)>& progress);

// A file with those kernels, which differ only in their keys.
DeviceSource source_of_kernels(const Compiler& compiler, const std::vector<KernelId>& ids,
                               const std::string& data_directory);

// Its symbol in a module, or in assembly; empty if it is not there.
std::string symbol_of_kernel(std::string_view module, KernelKey key);

}  // namespace cts

// Finds the kernels of a translation unit that crash the compiler.
//
// The front end takes seconds and the back end milliseconds a kernel. So the unit is turned into IR
// once for each architecture, and only the back end runs on small pieces of that.
#pragma once

#include <map>

#include "cts/catalog/kernel_spec.hpp"
#include "cts/invoker.hpp"

namespace cts {

// Each kernel, and how the back end ended on it.
using Culprits = std::map<KernelKey, Finished>;

// Those that fail for any of the command's architectures. None if the failure cannot be pinned on
// particular kernels. `source` is the command's standard input.
Culprits crashing_kernels(const Invoker& run, const Command& command, std::string_view source = {});

}  // namespace cts

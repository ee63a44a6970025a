// opt, llc and llvm-reduce, as far as a diagnosis needs them.
#pragma once

#include "cts/known_bugs/diagnosis.hpp"

namespace cts {

// With the compiler's level and its -mllvm options, and without an input. `tool` is opt or llc.
Command tool_command(std::string_view tool, const DeviceCompiler& compiler);

// Shell commands that succeed while the IR in "$1" has the bug. `run` is the tool with its options.
using Interest = std::function<std::string(const std::string& run)>;

// Nothing if the compiler has no such tools beside it, or if they do not find the IR interesting.
std::optional<std::string> reduced(const std::string& ir, const DeviceCompiler& compiler,
                                   Command tool, const Interest& interest,
                                   const std::filesystem::path& folder);

}  // namespace cts

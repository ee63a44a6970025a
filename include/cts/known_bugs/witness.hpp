// Asks a compiler whether it has a known bug, by compiling the bug's witness. Nothing is run.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "cts/invoker.hpp"
#include "cts/known_bugs/bug.hpp"

namespace cts {

enum class Presence { absent, present, unknown };

std::string_view name_of(Presence presence);

struct Finding {
  Presence presence = Presence::absent;
  std::string why_unknown = {};
  std::string compiler_version = {};  // if another compiler answered than the toolchain's
};

using AskWitness = std::function<Finding(const Bug&)>;

// It compiles in a second or two, even with HIP's headers.
inline constexpr double seconds_for_a_witness = 60;

// A source is CUDA if its target is NVIDIA's. IR has been optimized.
enum class Input { source, source_with_headers, ir };

inline Input input_of(const Bug& bug) {
  return bug.needs_headers() ? Input::source_with_headers : Input::source;
}

// A clang, with its flags and one target.
struct DeviceCompiler {
  std::string path;
  Command flags;
  std::string target;
  Invoker run = Invoker(seconds_for_a_witness);

  [[nodiscard]] bool is_cuda() const { return target.starts_with("sm_"); }

  // To assembly, without its input and output.
  [[nodiscard]] Command command(Input input) const;

  // To standard output. Throws MachineError.
  [[nodiscard]] Finished compile(const std::string& source, Input input,
                                 const Command& more = {}) const;
};

// The bug, the target, the presence and why that is unknown, with tabs between them.
std::string row_of(const Bug& bug, std::string_view target, const Finding& finding);

// Throws MachineError.
Finding look_for(const Bug& bug, const DeviceCompiler& compiler);

}  // namespace cts

// A small program that shows a failure without the suite. A topic sets Outcome::reproducer to what
// makes one; write.hpp adds a heading and a script, writes the files and tries them.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cts/catalog/axes.hpp"
#include "cts/catalog/device.hpp"

namespace cts {

struct Reproducer {
  enum class Shows {
    when_run,   // main() returns 1 while the bug is there, 0 without it, and 2 if it cannot tell
    as_crash,   // of the compiler
    in_output,  // of the compiler, as `check` finds
  };

  Shows shows = Shows::when_run;
  std::string source = {};  // with one statement in a line
  std::string expected = {};
  std::string observed = {};
  // Without them, what the source uses of __global__, __shared__, <<<>>>, CHECK() and the runtime
  // is declared for it, so that any clang builds it.
  bool needs_headers = false;
  bool any_memory = false;  // it is built with the flags for that, by a compiler that has them
  std::vector<std::string> flags = {};  // besides those of the case's toolchain
  const Device* device = nullptr;       // null for a case that has a toolchain of its own
  bool is_race = false;
  bool may_be_rejected = false;  // an error in place of the crash is right too
  // Shell commands that exit with 1 while the bug is there, or with 125 if they cannot tell. They
  // have $clang, its exit $status, and repro.ll, repro.s and repro.log in the folder $out.
  std::string check = {};
  bool asks_suite = false;  // `check` knows only the code that was seen; the suite judges other
  // Whether the compiler's output is still wrong with these flags added, where only the suite
  // knows.
  std::function<bool(const std::vector<std::string>&)> is_wrong_with = {};
  std::string obstacle = {};  // why there is no reproducer, if there is none
};

// Stands in a source between its kernel and all that runs it.
inline constexpr std::string_view host_part = "\n// The rest runs on the host.\n";

inline Reproducer no_reproducer(std::string obstacle) { return {.obstacle = std::move(obstacle)}; }

// For a main() that keeps its data in a variable `host`, and has a kernel `test` work on a copy.
struct TestLaunch {
  const Device& device;
  std::string pointer_type;  // of the kernel's first parameter
  unsigned blocks = 1;
  unsigned block_size = 1;
  Memory memory = Memory::device;
  Parties parties = Parties::one_kernel;  // with two kernels, a second parameter is 0 or 1
  bool on_peer = false;                   // one kernel, on a GPU that does not own the memory
  bool is_cooperative = false;

  // Once, at the top of main(). For Memory::device_variable the source has to define `variable`.
  [[nodiscard]] std::string allocation() const;
  // In a loop: copies `host` in, launches, and copies it back.
  [[nodiscard]] std::string round_trip() const;
};

// `prelude` without its comments, and without the macros, types, variables and functions that
// neither `rest` nor what is left of it uses.
std::string what_is_used(std::string_view prelude, std::string_view rest);

// Without the parameters and the declarations that nothing uses.
std::string without_dead_parts(std::string source);

}  // namespace cts

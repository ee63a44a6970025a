// Runs a compiler as a child process, which can crash without harm.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cts {

using Command = std::vector<std::string>;

// A shell adds this to the number of the signal that ended a process.
constexpr int signalled = 128;

struct Finished {
  int status = 0;  // as a shell gives it
  std::string output = {};
  std::string errors = {};
  bool missed_deadline = false;

  // Empty unless the machine is why a compiler failed, as in "was killed". Ask this first, since a
  // compiler that is out of memory also says that it crashed.
  [[nodiscard]] std::string trouble() const;

  [[nodiscard]] bool crashed() const;

  // The lines of `errors` that say what went wrong.
  [[nodiscard]] std::string complaint() const;

  // Of a crash, in one line. A function's name or a node's address would keep equal causes apart.
  [[nodiscard]] std::string cause() const;
};

// A compiler runs without hipsim. A program that launches kernels needs it, if this one does.
enum class Child { tool, gpu_program };

// The child and its own children end with this process, or after `seconds` unless that is 0. Time
// for which this process is suspended does not count. Leaves no file behind. Throws
// std::system_error if there can be no child.
Finished run_process(const Command& command, std::string_view input, Child kind = Child::tool,
                     double seconds = 0);

// Whether any thread is waiting for a child that has its own deadline. A watchdog must not count
// that time, or it would take a compiler that hangs for a case that does.
bool is_waiting_with_deadline();

}  // namespace cts

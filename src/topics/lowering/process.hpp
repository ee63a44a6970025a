// Runs a compiler as a child process, which can crash without harm.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cts::lowering {

using Command = std::vector<std::string>;

struct Finished {
  int status = 0;  // as a shell gives it: 128 and the signal's number, if one ended the process
  std::string output = {};
  std::string errors = {};

  [[nodiscard]] bool crashed() const;

  // The lines of `errors` that say what went wrong.
  [[nodiscard]] std::string complaint() const;
};

// Leaves no file behind. Throws std::system_error if there can be no child.
Finished run_process(const Command& command, std::string_view input);

}  // namespace cts::lowering

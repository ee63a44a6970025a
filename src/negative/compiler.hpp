// The compiler that the negative cases question.
#pragma once

#include <functional>
#include <string>

namespace cts {

struct Compilation {
  bool produced_code = false;
  std::string log;
};

using Compiler = std::function<Compilation(const std::string& program)>;

// Empty in a build that has no hipRTC. The compiler throws DeviceError if hipRTC itself fails.
Compiler hiprtc_compiler(const std::string& target);

}  // namespace cts

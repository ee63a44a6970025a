// The compiler that the negative cases question.
#pragma once

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>

namespace cts {
struct Compiler;
}

namespace cts::negative {

struct Compilation {
  bool produced_code = false;
  std::string log;
};

using Compiler = std::function<Compilation(const std::string& program)>;

// The header that hipRTC puts before every program. Parsing it takes nine tenths of the time.
enum class BuiltinHeader { needed, unneeded };

// Empty in a build that has no hipRTC. The compiler throws DeviceError if hipRTC itself fails,
// and MachineError.
Compiler hiprtc_compiler(const std::string& target, BuiltinHeader header);

struct CompilerCrash : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The clang of --compiler. The compiler throws CompilerCrash and MachineError.
Compiler clang_compiler(const cts::Compiler& clang, BuiltinHeader header);

// Nothing if that clang can use the installed headers.
std::optional<std::string> complaint_about_headers(const cts::Compiler& clang);

}  // namespace cts::negative

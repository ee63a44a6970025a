#include <hip/hip_version.h>
#include <hip/hiprtc.h>

#include <memory>
#include <vector>

#include "compiler.hpp"
#include "cts/gpu/device.hpp"
#include "cts/text.hpp"

namespace cts::negative {
namespace {

constexpr const char* no_header_option = "--hiprtc-no-builtin-header";
constexpr bool may_have_no_header_option = HIP_VERSION_MAJOR * 100 + HIP_VERSION_MINOR >= 604;

void check(hiprtcResult result, const char* call) {
  if (result != HIPRTC_SUCCESS) throw DeviceError(concat(call, ": ", hiprtcGetErrorString(result)));
}

struct DestroyProgram {
  void operator()(hiprtcProgram program) const { hiprtcDestroyProgram(&program); }
};

std::string log_of(hiprtcProgram program) {
  std::size_t size = 0;
  check(hiprtcGetProgramLogSize(program, &size), "hiprtcGetProgramLogSize");
  std::string log(size + 1, '\0');  // releases differ on whether the size counts the terminator
  if (size > 0) check(hiprtcGetProgramLog(program, log.data()), "hiprtcGetProgramLog");
  log.resize(log.find('\0'));
  return log;
}

Compilation compile(const std::string& text, const std::string& target, bool with_header) {
  hiprtcProgram program = nullptr;
  check(hiprtcCreateProgram(&program, text.c_str(), "negative.hip", 0, nullptr, nullptr),
        "hiprtcCreateProgram");
  const std::unique_ptr<std::remove_pointer_t<hiprtcProgram>, DestroyProgram> owner(program);

  const std::string architecture = "--offload-arch=" + target;
  std::vector options = {architecture.c_str(), "-ferror-limit=0", "-fno-caret-diagnostics"};
  if (!with_header) options.insert(options.end(), {no_header_option, "-nogpuinc"});
  const hiprtcResult result =
      hiprtcCompileProgram(program, static_cast<int>(options.size()), options.data());
  if (result == HIPRTC_ERROR_COMPILATION) return {.produced_code = false, .log = log_of(program)};
  check(result, "hiprtcCompileProgram");

  std::size_t code_size = 0;
  check(hiprtcGetCodeSize(program, &code_size), "hiprtcGetCodeSize");
  return {.produced_code = code_size > 0, .log = log_of(program)};
}

}  // namespace

Compiler hiprtc_compiler(const std::string& target, BuiltinHeader header) {
  return [target, header](const std::string& program) {
    if (header == BuiltinHeader::unneeded && may_have_no_header_option) {
      // HIP means to retire the option, and then clang will complain of it.
      Compilation compilation = compile(program, target, false);
      if (compilation.log.find(no_header_option) == std::string::npos) return compilation;
    }
    return compile(program, target, true);
  };
}

}  // namespace cts::negative

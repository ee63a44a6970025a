#include <hip/hip_version.h>
#include <hip/hiprtc.h>
#include <unistd.h>

#include <filesystem>
#include <memory>
#include <vector>

#include "compiler.hpp"
#include "cts/errors.hpp"
#include "cts/gpu/device.hpp"
#include "cts/process.hpp"
#include "cts/text.hpp"

namespace cts::negative {
namespace {

constexpr const char* no_header_option = "--hiprtc-no-builtin-header";
constexpr bool may_have_no_header_option = HIP_VERSION_MAJOR * 100 + HIP_VERSION_MINOR >= 604;

void check(hiprtcResult result, const char* call) {
  if (result == HIPRTC_ERROR_OUT_OF_MEMORY) throw MachineError(concat(call, " ran out of memory"));
  if (result != HIPRTC_SUCCESS) throw DeviceError(concat(call, ": ", hiprtcGetErrorString(result)));
}

// hipRTC ends the process if that folder is full, and leaves its log empty if it is missing.
void require_temporary_folder() {
  constexpr std::uintmax_t mebibytes = 16;
  std::error_code error;
  const std::filesystem::path folder = std::filesystem::temp_directory_path(error);
  const std::filesystem::space_info space = std::filesystem::space(folder, error);
  const bool is_full = space.capacity != 0 && space.available < mebibytes << 20;
  if (is_full || access(folder.c_str(), W_OK) != 0) {
    throw MachineError(concat("hipRTC needs a temporary folder (TMPDIR) that it can write, with ",
                              mebibytes, " MiB free"));
  }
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
  require_temporary_folder();
  hiprtcProgram program = nullptr;
  check(hiprtcCreateProgram(&program, text.c_str(), "negative.hip", 0, nullptr, nullptr),
        "hiprtcCreateProgram");
  const std::unique_ptr<std::remove_pointer_t<hiprtcProgram>, DestroyProgram> owner(program);

  const std::string architecture = "--offload-arch=" + target;
  std::vector options = {architecture.c_str(), "-ferror-limit=0", "-fno-caret-diagnostics"};
  if (!with_header) options.insert(options.end(), {no_header_option, "-nogpuinc"});
  const hiprtcResult result =
      hiprtcCompileProgram(program, static_cast<int>(options.size()), options.data());
  if (result != HIPRTC_SUCCESS) {
    const Finished failure{.status = 1, .errors = log_of(program)};
    if (!failure.trouble().empty()) throw MachineError("hipRTC " + failure.trouble());
    if (result == HIPRTC_ERROR_COMPILATION) return {.produced_code = false, .log = failure.errors};
  }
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

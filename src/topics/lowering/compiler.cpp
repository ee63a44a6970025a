#include "compiler.hpp"

#include <algorithm>
#include <cctype>
#include <iomanip>

#include "cts/runner/errors.hpp"
#include "cts/text.hpp"
#include "lowering.hpp"
#include "words.hpp"

namespace cts::lowering {
namespace {

bool is_cuda(const std::string& target) { return target.starts_with("sm_"); }

Command flags_for(const Toolchain& build, bool is_builds_compiler, const std::string& target) {
  const bool same_language = is_cuda(target) == is_cuda(build.architectures.front());
  const bool takes_all = same_language && is_builds_compiler;
  Command flags;
  std::istringstream text(same_language ? build.flags : "");
  for (std::string flag; text >> std::quoted(flag);) {
    const bool is_search_path = contains(flag, "-path=") || flag.starts_with("--hip-version=");
    if (takes_all ? !contains(flag, "-arch=") : is_search_path) flags.push_back(flag);
  }
#ifdef CTS_CUDA_ROOT
  if (same_language) flags.insert(flags.begin(), "--cuda-path=" CTS_CUDA_ROOT);
#endif
  if (!takes_all) flags.emplace_back("-O3");
  return flags;
}

// Preprocessing this leaves a line for each thing that the compiler has.
std::string survey() {
  std::string text = "cts_version __clang_major__ __clang_minor__ __clang_patchlevel__\n";
  const auto ask = [&](const std::string& condition, std::string_view feature) {
    text += concat("#if ", condition, "\ncts_has ", feature, "\n#endif\n");
  };
  ask("defined(__MEMORY_SCOPE_CLUSTR)", "cluster");
  ask("defined(__OPTIMIZE__)", "optimizes");
  ask("__has_cpp_attribute(clang::atomic)", "attribute");
  for (const Function& function : functions()) {
    ask(concat("__has_builtin(", function.name, ')'), function.name);
  }
  return text;
}

// The names that Toolchain.cmake gives to the build's compiler.
std::string vendor_in(std::string_view banner) {
  if (contains(banner, "AMD clang") || contains(banner, "RadeonOpenCompute") ||
      contains(banner, "ROCm/llvm-project")) {
    return "amd-clang";
  }
  const Words before = split(banner.substr(0, banner.find("clang version")), " ");
  std::string vendor(before.empty() ? "upstream" : before.back());
  for (char& letter : vendor) letter = static_cast<char>(std::tolower(letter));
  return vendor + "-clang";
}

ReleaseNumber release_number(std::string_view version) {
  return {static_cast<int>(leading_number(version)),
          static_cast<int>(leading_number(between(version, ".", ".")))};
}

}  // namespace

Command Compiler::command(const Command& own_flags, Headers headers) const {
  const std::string& target = toolchain.architectures.front();
  Command words = {toolchain.compiler_path, "-x", release.cuda ? "cuda" : "hip"};
  words.insert(words.end(), own_flags.begin(), own_flags.end());
  words.insert(words.end(),
               {"--offload-arch=" + target, "--cuda-device-only", "-std=c++20", "-w", "-g0",
                "-fno-gpu-rdc", "-fno-crash-diagnostics", "-ferror-limit=1", "-S", "-o", "-", "-"});
  if (headers == Headers::none) words.insert(words.end(), {"-nogpuinc", "-nogpulib"});
  return words;
}

Finished Compiler::verify(const std::string& ir) const {
  const std::string triple(between(ir, "target triple = \"", "\""));
  return run_process({toolchain.compiler_path, "-cc1", "-triple", triple, "-x", "ir", "-w",
                      "-emit-llvm-bc", "-o", "-", "-"},
                     ir);
}

Compiler find_compiler(const Toolchain& build, const std::string& path, const std::string& target) {
  Compiler compiler;
  Toolchain& toolchain = compiler.toolchain;
  toolchain.compiler_path = path.empty() ? build.compiler_path : path;
  toolchain.architectures = {target};
  compiler.release.cuda = is_cuda(target);
  compiler.flags = flags_for(build, path.empty(), target);

  Command command = compiler.command(compiler.flags, Headers::none);
  command.insert(command.end(), {"-v", "-E", "-P"});
  const Finished answer = run_process(command, survey());
  const Words version = split(between(answer.output, "cts_version", "\n"), " ");
  const Words lines = split(answer.errors, "\n");
  const auto banner = std::ranges::find_if(
      lines, [](std::string_view line) { return contains(line, "clang version"); });
  if (banner == lines.end()) throw BadInput(toolchain.compiler_path + " is not a clang");
  if (answer.status != 0 || version.size() != 3) {
    throw BadInput(
        concat(toolchain.compiler_path, " cannot compile for ", target, ": ", answer.complaint()));
  }
  toolchain.compiler_vendor = vendor_in(*banner);
  toolchain.compiler_version = concat(version[0], '.', version[1], '.', version[2]);
  if (!compiler.release.cuda) toolchain.hip_version = build.hip_version;
  compiler.release.clang = release_number(toolchain.compiler_version);
  compiler.release.hip = release_number(toolchain.hip_version);
  for (const std::string_view line : split(answer.output, "\n")) {
    if (line.starts_with("cts_has ")) compiler.features.emplace(between(line, " ", " "));
  }
  // So that a known issue can ask for this flag however the build came to be unoptimized.
  if (!compiler.has("optimizes")) compiler.flags.emplace_back("-O0");
  return compiler;
}

}  // namespace cts::lowering

#include "cts/compiler/compiler.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <future>
#include <map>

#include "cts/commands.hpp"
#include "cts/errors.hpp"
#include "cts/text.hpp"
#include "cts/words.hpp"

namespace cts {
namespace {

bool is_cuda(const std::string& target) { return target.starts_with("sm_"); }

Command flags_for(const Toolchain& tested, const std::string& target) {
  Command flags = flags_of(tested);
  const bool same_language = is_cuda(target) == is_cuda(tested.architectures.front());
  std::erase_if(flags, [&](const std::string& flag) {
    return contains(flag, "-arch=") || (!same_language && !flag.starts_with("-O"));
  });
  // Where it finds no CUDA, clang 22 asks for PTX 4.2 and then refuses it for the target. clang 24
  // does not, and hangs on this option.
  if (is_cuda(target) && !same_language && release_of(tested).clang.first < 24) {
    flags.insert(flags.end(), {"-Xclang", "-target-feature", "-Xclang", "-ptx42"});
  }
#ifdef CTS_CUDA_ROOT
  if (same_language) flags.insert(flags.begin(), "--cuda-path=" CTS_CUDA_ROOT);
#endif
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
  ask("defined(__AMDGCN__) && __has_cpp_attribute(clang::amdgpu_av)", "av-attribute");
  ask("defined(__AMDGCN__) && __has_builtin(__builtin_amdgcn_av_load_b128)", "av-builtins");
  const auto ask_for = [&](std::string_view builtin) {
    ask(concat("__has_builtin(", builtin, ')'), builtin);
  };
  for (const ApiInfo& row : api_table) ask_for(row.name);
  for (const BarrierInfo& row : barrier_table) {
    if (row.is_builtin()) ask_for(row.name);
  }
  for (const FenceInfo& row : fence_table) ask_for(row.name);
  for (const FenceInfo& row : gnu_fence_table) ask_for(row.name);
  return text;
}

Command device_command(const Compiler& compiler, const Command& own_flags, Headers headers) {
  const Toolchain& toolchain = compiler.toolchain;
  Command words = {toolchain.compiler_path, "-x", compiler.release.cuda ? "cuda" : "hip"};
  words.insert(words.end(), own_flags.begin(), own_flags.end());
  words.insert(words.end(),
               {"--offload-arch=" + toolchain.architectures.front(), "--cuda-device-only",
                "-std=c++20", "-w", "-fno-gpu-rdc", "-fno-crash-diagnostics", "-ferror-limit=1"});
  if (headers == Headers::none) words.insert(words.end(), {"-nogpuinc", "-nogpulib"});
  return words;
}

Command piped(Command command) {
  command.insert(command.end(), {"-o", "-", "-"});
  return command;
}

bool blames_linker(const std::string& complaint) {
  return contains(complaint, "lld") || contains(complaint, "link");
}

// A clang without its own lld takes any other on PATH, and finds out only when it links.
void require_linker(const Compiler& compiler) {
  const std::string complaint =
      compiler.run(piped(compiler.module_command({}, Headers::none))).complaint();
  if (!blames_linker(complaint)) return;
  throw BadInput(concat(compiler.toolchain.compiler_path, " cannot link GPU code. Install lld-",
                        compiler.release.clang.first,
                        ", or build LLVM with lld in LLVM_ENABLE_PROJECTS. It said:\n", complaint));
}

// A crash is the compiler's to answer for. A refusal leaves nothing that could be tested.
void require_empty_kernel(const Compiler& compiler) {
  const Finished result = compiler.run(compiler.command(compiler.flags, Headers::none),
                                       "__attribute__((global)) void empty() {}\n");
  if (result.status == 0 || result.crashed()) return;
  throw MachineError(concat(compiler.toolchain.compiler_path,
                            " cannot compile even an empty kernel: ", result.complaint()));
}

}  // namespace

Toolchain Compiler::toolchain_with(const Command& own_flags) const {
  Toolchain used = toolchain;
  for (const std::string& flag : own_flags) add_flag(used, flag);
  return used;
}

Command Compiler::flags_for_any_memory() const {
  if (release.cuda || !has("attribute")) return {};  // which came with these flags
  return {"-fatomic-fine-grained-memory", "-fatomic-remote-memory"};
}

Command Compiler::command(const Command& own_flags, Headers headers) const {
  Command words = device_command(*this, own_flags, headers);
  words.insert(words.end(), {"-g0", "-S"});
  return piped(words);
}

Command Compiler::module_command(const Command& own_flags, Headers headers) const {
  if (release.cuda) {
    Command words = device_command(*this, own_flags, headers);
    words.emplace_back("-S");  // the driver assembles PTX as it loads it
    return words;
  }
  Command link = {"--no-gpu-bundle-output", "-c"};
  for (const std::string& flag : code_object_flags(toolchain)) link.push_back(flag);
  link.insert(link.end(), own_flags.begin(), own_flags.end());
  return device_command(*this, link, headers);
}

Finished Compiler::code_object(const std::string& source, const Command& own_flags,
                               Headers headers) const {
  Finished result = run(piped(module_command(own_flags, headers)), source);
  if (result.status == 0 && result.output.empty()) {
    throw MachineError(toolchain.compiler_path + " reported success, but its output is empty");
  }
  if (result.status != 0 && !release.cuda && blames_linker(result.complaint())) {
    require_linker(*this);
  }
  return result;
}

Finished Compiler::verify(const std::string& ir) const {
  const std::string triple(between(ir, "target triple = \"", "\""));
  const auto verified_by = [&](const std::string& clang) {
    return run(
        {clang, "-cc1", "-triple", triple, "-x", "ir", "-w", "-emit-llvm-bc", "-o", "-", "-"}, ir);
  };
  Finished result = verified_by(toolchain.compiler_path);
  if (result.status == 0 || result.crashed()) return result;
  // -cc1 has to come first, which a wrapper script that adds options does not allow. The driver
  // knows the program behind the script.
  for (const Command& job : jobs_of(run, command(flags, Headers::none))) {
    if (job.size() > 1 && job[1] == "-cc1") return verified_by(job[0]);
  }
  throw MachineError(concat(toolchain.compiler_path, " names no front end with -###, so its IR ",
                            "cannot be verified: ", result.complaint()));
}

Compiler compiler_under_test(const Toolchain& tested, const std::string& target,
                             double deadline_seconds) {
  Compiler compiler{tested, {}, flags_for(tested, target), {}};
  compiler.run = Invoker(deadlines_for_a_compiler * deadline_seconds);
  Toolchain& toolchain = compiler.toolchain;
  toolchain.architectures = {target};
  toolchain.flags.clear();
  if (is_cuda(target)) toolchain.hip_version.clear();
  compiler.release = release_of(compiler.toolchain_with(compiler.flags));

  Command command = compiler.command(compiler.flags, Headers::none);
  command.insert(command.end(), {"-E", "-P"});
  const Finished answer = compiler.run(command, survey());
  const Words version = split(between(answer.output, "cts_version", "\n"), " ");
  if (answer.status != 0 || version.size() != 3) {
    throw BadInput(
        concat(toolchain.compiler_path, " cannot compile for ", target, ": ", answer.complaint()));
  }
  // The build's compiler may have been updated since.
  const bool was_asked = !tested.version_in_macros.empty();
  toolchain.version_in_macros = concat(version[0], '.', version[1], '.', version[2]);
  if (!was_asked) toolchain.compiler_version = toolchain.version_in_macros;
  compiler.release.clang = release_of(toolchain).clang;
  for (const std::string_view line : split(answer.output, "\n")) {
    if (line.starts_with("cts_has ")) compiler.features.emplace(between(line, " ", " "));
  }
  // So that a known issue can ask for this flag however the build came to be unoptimized.
  if (!compiler.has("optimizes") && std::ranges::count(compiler.flags, "-O0") == 0) {
    compiler.flags.emplace_back("-O0");
  }
  require_empty_kernel(compiler);
  return compiler;
}

const Compiler& compiler_for(const Setup& setup, const std::string& target) {
  static std::mutex mutex;
  static auto& asked = *new std::map<std::string, std::shared_future<Compiler>>;
  const std::scoped_lock lock(mutex);
  // A future also keeps the exception, so that a compiler which hangs is waited for only once.
  if (!asked.contains(target)) {
    asked[target] = std::async(std::launch::deferred, compiler_under_test, setup.toolchain, target,
                               setup.options.deadline_seconds);
  }
  return asked[target].get();
}

const Compiler& compiler_for_device(const Setup& setup) {
  return compiler_for(setup, setup.device_if_present
                                 ? setup.device().architecture
                                 : architecture_of(setup.toolchain.architectures.front()));
}

std::vector<std::string> targets_to_compile_for(const Setup& setup) {
  if (!setup.options.targets.empty()) return setup.options.targets;
  if (setup.device_if_present) return {setup.device().architecture};
  return build_toolchain().architectures;
}

Outcome without_function(const std::optional<std::string>& absence) {
  if (absence) return skipped(Reason::function_absent, *absence);
  return failed(FailureKind::missing_api, "this release should have the function, and lacks it");
}

std::optional<Outcome> without_compiler(const Setup& setup) {
  const std::string& path = setup.toolchain.compiler_path;
  if (setup.options.replaces_kernels() || access(path.c_str(), X_OK) == 0) return std::nullopt;
  return skipped(Reason::no_compiler, "the build's compiler, " + path +
                                          ", is not on this machine; name one with --compiler");
}

}  // namespace cts

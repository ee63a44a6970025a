#include "script.hpp"

#include <link.h>

#include <filesystem>

#include "cts/quoting.hpp"
#include "cts/runner/options.hpp"
#include "cts/runner/replay.hpp"
#include "cts/text.hpp"
#include "cts/words.hpp"
#include "source.hpp"

namespace cts {
namespace {

constexpr std::string_view script_opening = R"(#!/bin/sh
# usage: run.sh [CLANG [FLAG...]]
# Exits with 1 while the bug in FILE is there, 0 once it is gone, and 125 if it cannot tell.
here=$(dirname "$0")
out=${OUT:-$here/again}
mkdir -p "$out" && rm -f "$out/repro.ll" "$out/repro.s" || exit 125
)";

constexpr std::string_view cuda_root = "cuda=${CUDA_PATH:-/usr/local/cuda}\n";
constexpr const char* cuda_libraries = R"(-L"$cuda/lib64" -lcudart_static -ldl -lrt -pthread)";

constexpr std::string_view any_memory_flags =
    R"sh(if "$clang" -fatomic-remote-memory -fsyntax-only -w -x c /dev/null 2>/dev/null; then
  set -- -fatomic-fine-grained-memory -fatomic-remote-memory "$@"
fi
)sh";

constexpr std::string_view compilation =
    R"("$clang" "$@" --cuda-device-only -S -emit-llvm -o "$out/repro.ll" 2>/dev/null
"$clang" "$@" --cuda-device-only -S -o "$out/repro.s" 2>"$out/repro.log"
status=$?
cat "$out/repro.log" >&2
)";

constexpr std::string_view crash_check = R"([ $status = 0 ] && exit 0
[ $status -gt 128 ] && exit 1
grep -Eq 'PLEASE submit a bug|error in backend|failed due to signal' "$out/repro.log" && exit 1
)";

constexpr std::string_view rejection_check =
    R"(grep -q 'repro.hip:.* error: ' "$out/repro.log" && exit 0
)";

std::string compiler_flags(const Reproducer& reproducer, const Toolchain& used) {
  const std::string& target = used.architectures.front();
  const bool needs_headers = reproducer.needs_headers || launches_on_cuda(reproducer);
  std::string text = concat("-x ", target.starts_with("sm_") ? "cuda " : "hip ",
                            shell_word("--offload-arch=" + target), " -std=c++20");
  // The host's code is built too, and an option such as -global-isel can crash its back end.
  constexpr unsigned first_with_joined_mllvm = 17;
  const bool steers_device_only = leading_number(used.compiler_version) >= first_with_joined_mllvm;
  const std::vector<std::string> flags = flags_of(used);
  for (std::size_t i = 0; i < flags.size(); ++i) {
    const std::string& flag = flags[i];
    if (flag == "-mllvm" && steers_device_only && i + 1 < flags.size()) {
      text += " -Xarch_device " + shell_word("-mllvm=" + flags[++i]);
      continue;
    }
    if (contains(flag, "-arch=") || (finds_rocm(flag) && !needs_headers)) continue;
    text += ' ' + shell_word(flag);
  }
  for (const std::string& flag : reproducer.flags) text += ' ' + shell_word(flag);
  if (!needs_headers) text += " -nogpuinc -nogpulib";
  if (launches_on_cuda(reproducer)) {
    text += R"( --cuda-path="$cuda" -Wno-unknown-cuda-version)";
  } else if (reproducer.shows == Reproducer::Shows::when_run) {
    for (const std::string& flag : code_object_flags(used)) text += ' ' + flag;
  }
  return text + " -fno-crash-diagnostics";
}

// The runtime that this process has, wherever it is installed.
std::string link_flags() {
  std::string folder;
  const auto find = [](dl_phdr_info* library, std::size_t /*size*/, void* found) {
    const std::filesystem::path file = library->dlpi_name;
    if (!file.filename().string().starts_with("libamdhip64.")) return 0;
    *static_cast<std::string*>(found) = file.parent_path().string();
    return 1;
  };
  dl_iterate_phdr(find, &folder);
  if (folder.empty()) return "-lamdhip64";
  return concat(shell_word("-L" + folder), ' ', shell_word("-Wl,-rpath," + folder), " -lamdhip64");
}

std::string execution(const Device& device) {
  std::string text =
      concat("[ $status = 0 ] || exit 125\n", R"("$clang" "$@" -w -no-hip-rt -o "$out/repro" )",
             device.runtime == "cuda" ? cuda_libraries : link_flags(), " || exit 125\n");
  if (device.simulated) {
    text += concat("# Set LAUNCHER to another simulator's command, or to nothing for a GPU.\n",
                   "simulate() { ", simulator_command(device), "\"$@\"; }\n",
                   "${LAUNCHER-simulate} \"$out/repro\"\n");
  } else {
    text += "$LAUNCHER \"$out/repro\"\n";
  }
  return text + "status=$?\n[ $status -le 1 ] && exit $status\nexit 125\n";
}

std::string replay_without_waivers(const CaseResult& failure, Options asked,
                                   const std::optional<Device>& device) {
  asked.compiler.clear();
  asked.project_known_issues = false;
  asked.known_issue_files.clear();
  return replay_command(replay_program(asked, device), {}, failure.test, failure.name,
                        failure.run_seed);
}

std::string opening_for(std::string_view file, const std::string& clang) {
  return concat(filled(script_opening, {{"FILE", std::string(file)}}), "clang=", shell_word(clang),
                "\n[ $# -gt 0 ] && clang=$1 && shift\n");
}

std::string question_to_suite(const CaseResult& failure, const Toolchain& used, Options asked) {
  asked.targets = used.architectures;
  return concat(
      "# This code differs from the code that failed. The suite checks it, if installed.\nset -- ",
      replay_without_waivers(failure, asked, {}),
      R"(
[ -z "$STANDALONE" ] && [ -x "$1" ] && exec "$@" --compiler "$clang" --bisect
echo 'The code is no longer that which was wrong.' >&2
)");
}

}  // namespace

std::string script_file(const Reproducer& reproducer, const CaseResult& failure,
                        const Toolchain& used, const Options& options) {
  const std::string text = concat(
      opening_for("repro.hip", used.compiler_path), launches_on_cuda(reproducer) ? cuda_root : "",
      "set -- ", compiler_flags(reproducer, used), " \"$@\" \"$here/repro.hip\"\n",
      reproducer.any_memory && !launches_on_cuda(reproducer) ? any_memory_flags : "", compilation);
  switch (reproducer.shows) {
    case Reproducer::Shows::when_run: return text + execution(*reproducer.device);
    case Reproducer::Shows::as_crash:
      return concat(text, crash_check, reproducer.may_be_rejected ? rejection_check : "",
                    "exit 125\n");
    case Reproducer::Shows::in_output: break;
  }
  return concat(text, reproducer.check,
                reproducer.asks_suite ? question_to_suite(failure, used, options) : "", "exit 0\n");
}

std::string script_for_ir(const Specimen& specimen) {
  Command words = specimen.compiler.command(Input::ir);
  words.erase(words.begin());
  return concat(opening_for(smallest_ir_file, specimen.compiler.path), "\"$clang\" ",
                shell_command(words), " -w \"$@\" \"$here/", smallest_ir_file,
                R"(" -o "$out/repro.s" 2>"$out/repro.log"
status=$?
cat "$out/repro.log" >&2
)",
                specimen.lost.empty()
                    ? concat(crash_check, "exit 125\n")
                    : concat("[ $status = 0 ] || exit 125\ngrep -q ", specimen.lost,
                             " \"$out/repro.s\" && exit 0\n", "echo 'expected ", specimen.lost,
                             " in the machine code, and got none'\nexit 1\n"));
}

std::string script_for_replay(const CaseResult& failure, const Setup& setup) {
  return concat(
      opening_for("kernel.ll", setup.toolchain.compiler_path),
      "# Only the suite can launch this kernel, so it compiles and runs the case again.\nexec ",
      replay_without_waivers(failure, setup.options, setup.device_if_present), " --bisect",
      setup.options.compiler.empty()
          ? concat(" --compiler-flags ", shell_word(setup.toolchain.flags))
          : "",
      " --compiler \"$clang\" --compiler-flags \"-w $*\"\n");
}

}  // namespace cts

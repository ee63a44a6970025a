#include <algorithm>
#include <cctype>
#include <iomanip>

#include "cts/catalog/targets.hpp"
#include "cts/errors.hpp"
#include "cts/process.hpp"
#include "cts/runner/options.hpp"
#include "cts/runner/toolchain.hpp"
#include "cts/text.hpp"
#include "cts/words.hpp"

namespace cts {
namespace {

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

std::string version_in_macros(const std::string& compiler, double seconds) {
  const Finished answer =
      run_process({compiler, "-E", "-P", "-x", "c++", "-"},
                  "__clang_major__ __clang_minor__ __clang_patchlevel__", Child::tool, seconds);
  const Words parts = split(answer.output, " \n");
  if (answer.status != 0 || parts.size() != 3) return {};
  return concat(parts[0], '.', parts[1], '.', parts[2]);
}

void identify(Toolchain& tested, double seconds) {
  const Finished answer =
      run_process({tested.compiler_path, "--version"}, "", Child::tool, seconds);
  if (answer.missed_deadline) throw MachineError(tested.compiler_path + " --version hangs");
  for (const std::string_view line : split(answer.output, "\n")) {
    const std::string_view version = between(line, "clang version ", " ");
    if (version.empty()) continue;
    tested.compiler_vendor = vendor_in(line);
    tested.compiler_version = version.substr(0, version.find_first_not_of("0123456789."));
    tested.version_in_macros = version_in_macros(tested.compiler_path, seconds);
    return;
  }
  throw BadInput(tested.compiler_path + " is not a clang, or does not start");
}

// Another compiler may not know the build's flags, but it needs to find the same ROCm.
void keep_search_paths(Toolchain& tested) {
  const Command flags = flags_of(tested);
  tested.flags.clear();
  for (const std::string& flag : flags) {
    if (finds_rocm(flag)) add_flag(tested, flag);
  }
  if (!tested.device_libraries.empty() && !contains(tested.flags, "-device-lib-path=")) {
    add_flag(tested, "--rocm-device-lib-path=" + tested.device_libraries);
  }
  add_flag(tested, "-O3");
}

}  // namespace

Toolchain tested_toolchain(const Options& options) {
  Toolchain tested = build_toolchain();
  if (!options.replaces_kernels()) return tested;
  if (!options.compiler.empty()) {
    tested.compiler_path = options.compiler;
    keep_search_paths(tested);
  }
  identify(tested, deadlines_for_a_compiler * options.deadline_seconds);
  // Known issues go by the flags, so one that is overruled must not stay among them.
  const bool sets_level = contains(' ' + options.compiler_flags, " -O");
  const Command flags = flags_of(tested);
  tested.flags.clear();
  for (const std::string& flag : flags) {
    if (!sets_level || !flag.starts_with("-O")) add_flag(tested, flag);
  }
  if (!options.compiler_flags.empty()) {
    tested.flags += (tested.flags.empty() ? "" : " ") + options.compiler_flags;
  }
  return tested;
}

Release release_of(const Toolchain& toolchain) {
  const std::string& target = toolchain.architectures.front();
  const std::string& in_macros = toolchain.version_in_macros;
  return {.clang = release_number(in_macros.empty() ? toolchain.compiler_version : in_macros),
          .hip = release_number(toolchain.hip_version),
          .cuda = target.starts_with("sm_"),
          .unsafe_float_atomics = contains(toolchain.flags, "-munsafe-fp-atomics"),
          .generation = target_for(architecture_of(target)).generation};
}

bool finds_rocm(const std::string& flag) {
  return contains(flag, "-path=") || flag.starts_with("--hip-version=");
}

Command flags_of(const Toolchain& toolchain) {
  Command flags;
  std::istringstream text(toolchain.flags);
  for (std::string flag; text >> std::quoted(flag);) flags.push_back(flag);
  return flags;
}

Command code_object_flags(const Toolchain& toolchain) {
  const ReleaseNumber hip = release_number(toolchain.hip_version);
  if (hip >= ReleaseNumber{6, 4}) return {};
  return {concat("-mcode-object-version=", hip.first < 6 ? 4 : 5)};
}

void add_flag(Toolchain& toolchain, const std::string& flag) {
  if (!toolchain.flags.empty()) toolchain.flags += ' ';
  toolchain.flags += contains(flag, " ") ? concat(std::quoted(flag)) : flag;
}

}  // namespace cts

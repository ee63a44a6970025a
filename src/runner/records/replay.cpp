#include "cts/runner/replay.hpp"

#include <cstdlib>
#include <filesystem>
#include <utility>

#include "cts/quoting.hpp"
#include "cts/runner/verdict.hpp"
#include "cts/text.hpp"

namespace cts {
namespace {

namespace fs = std::filesystem;

// hipsim hands its options to the program that it starts in these variables.
constexpr std::pair<const char*, const char*> simulator_settings[] = {
    {"--runtime", "HIPSIM_RUNTIME"},
    {"--memory", "HIPSIM_MEMORY"},
    {"--devices", "HIPSIM_DEVICES"},
    {"--seed", "HIPSIM_SEED"},
    {"--fault", "HIPSIM_FAULT"},
    {"--max-instructions", "HIPSIM_MAX_INSTRUCTIONS"},
    {"--fine-grained", "HIPSIM_FINE_GRAINED"},
    {"--hardware-queues", "HIPSIM_HARDWARE_QUEUES"},
};

fs::path this_program() {
  std::error_code unreadable;
  const fs::path program = fs::read_symlink("/proc/self/exe", unreadable);
  return unreadable ? "hip-atomics-cts" : program;
}

}  // namespace

std::string simulator_command(const Device& device) {
  const fs::path beside = this_program().parent_path() / "hipsim";
  std::string command = shell_word(fs::exists(beside) ? beside.string() : "hipsim");
  const char* const target = std::getenv("HIPSIM_ARCH");
  command += " --arch " + shell_word(target != nullptr ? target : device.architecture);
  for (const auto& [option, variable] : simulator_settings) {
    const char* const value = std::getenv(variable);
    if (value != nullptr && *value != '\0') command += concat(' ', option, ' ', shell_word(value));
  }
  return command + " -- ";
}

std::string replay_program(const Options& options, const std::optional<Device>& device) {
  std::string command;
  if (device && device->simulated) command = simulator_command(*device);
  command += concat(shell_word(this_program().string()), " --level ", name_of(options.level));
  // A replay's seed is that of the iteration that failed, so it needs no other.
  if (options.level == Level::full) command += " -I 1";
  if (options.device_index != 0) command += concat(" --device-index ", options.device_index);
  if (options.deadline_seconds != Options().deadline_seconds) {
    command += concat(" --deadline ", options.deadline_seconds);
  }
  if (!options.project_known_issues) command += " --known-issues none";
  for (const std::string& file : options.known_issue_files) {
    command += " --known-issues " + shell_word(fs::absolute(file).string());
  }
  if (!options.litmus_file.empty()) {
    command += " --litmus " + shell_word(fs::absolute(options.litmus_file).string());
  }
  if (options.fixed_is_failure) command += " --fixed-is-failure";
  if (options.allows_other_release) command += " --allow-other-release";
  if (!options.compiler.empty()) command += " --compiler " + shell_word(options.compiler);
  if (!options.compiler_flags.empty()) {
    command += " --compiler-flags " + shell_word(options.compiler_flags);
  }
  for (const std::string& target : options.targets) command += " --target " + shell_word(target);
  return command;
}

std::string replay_command(const std::string& program, const std::vector<std::string>& required,
                           const std::string& test, const std::string& case_name,
                           std::uint64_t run_seed) {
  std::string command = program;
  for (const std::string& tag : required) command += " --require " + shell_word(tag);
  command.append(" --seed ").append(std::to_string(run_seed));
  command.append(" ").append(shell_word(exact_filter(test)));
  if (case_name != whole_test) {
    // Catch2 would take a separate word that starts with a dash for an option.
    command.append(case_name.starts_with('-') ? " --case=" : " --case ");
    command.append(shell_word(case_name));
  }
  return command;
}

}  // namespace cts

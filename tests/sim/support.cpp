#include "support.hpp"

#include <sys/wait.h>

#include <array>
#include <cstdio>
#include <filesystem>
#include <random>

hipDeviceProp_t device_properties() {
  hipDeviceProp_t properties{};
  REQUIRE_HIP(hipGetDeviceProperties(&properties, 0));
  return properties;
}

std::string architecture() {
  const std::string id = device_properties().gcnArchName;
  return id.substr(0, id.find(':'));
}

std::vector<u64> awkward_values(std::size_t count, unsigned seed) {
  constexpr auto halves = std::to_array<u32>(
      {0,          0,          0,          1,          2,          31,         0x7f,
       0x80,       0x8000,     0xffff,     0x7fffffff, 0x80000000, 0xffffffff, 0x3f800000,
       0xbfc00000, 0x007fffff, 0x00800000, 0x7f7fffff, 0x7f800000, 0xff800000, 0x7fc00000,
       0x3ff00000, 0x000fffff, 0x7fefffff, 0x7ff00000, 0xfff00000});
  std::mt19937 random(seed);
  const auto half = [&] { return random() % 2 == 0 ? random() : halves[random() % halves.size()]; };
  std::vector<u64> values(count);
  for (u64& value : values) {
    value = half() << 32;
    value |= half();
  }
  return values;
}

namespace {

Process run_shell(const std::string& command) {
  // NOLINTNEXTLINE(bugprone-command-processor): the tests write their arguments for a shell.
  FILE* const pipe = popen(command.c_str(), "r");
  REQUIRE(pipe != nullptr);
  std::string output;
  for (int character = 0; (character = std::fgetc(pipe)) != EOF;) {
    output += static_cast<char>(character);
  }
  const int status = pclose(pipe);
  return {WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status), output};
}

}  // namespace

std::string compile(const std::string& file, const std::string& flags) {
  // A sanitized hipsim cannot be preloaded into the compiler.
  const Process process =
      run_shell("file=$(mktemp) && LD_PRELOAD= '" HIP_COMPILER
                "' -x hip -O2 -c --cuda-device-only -nogpuinc -nogpulib --offload-arch=" +
                architecture() + ' ' + flags + " '" SOURCE_DIRECTORY "/" + file +
                R"(' -o "$file" && cat "$file"; rm -f "$file")");
  REQUIRE_FALSE(process.output.empty());
  return process.output;
}

Process run_hipsim(const std::string& arguments) {
  return run_shell("ulimit -c 0; exec '" HIPSIM "' " + arguments + " 2>&1");
}

Process run_test(const std::string& name, const std::string& options) {
  const std::string self = std::filesystem::read_symlink("/proc/self/exe");
  return run_hipsim("--devices 2 --arch " + architecture() + ' ' + options + " -- '" + self +
                    "' '" + name + "'");
}

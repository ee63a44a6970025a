#include "llvm_tools.hpp"

#include <fstream>

#include "cts/commands.hpp"
#include "cts/parallel.hpp"
#include "cts/quoting.hpp"
#include "cts/text.hpp"

namespace cts {
namespace {

namespace fs = std::filesystem;

// It writes each step's result, so it can be stopped at any time.
constexpr double seconds_to_reduce = 240;

// An access through such a pointer is undefined, and would let a maintainer dismiss the report.
constexpr std::string_view has_valid_pointers =
    "grep -Eq '(load|store|atomicrmw|cmpxchg) .*ptr( addrspace...)? (null|poison|undef)' \"$1\" && "
    "exit 1\n";

// From PREFIX/lib/clang/N. -print-prog-name can answer with another release's, in /usr/bin.
std::string path_of(const std::string& tool, const DeviceCompiler& compiler) {
  const std::string resources = compiler.run({compiler.path, "-print-resource-dir"}).output;
  return (fs::path(trimmed(resources)) / "../../../bin" / tool).lexically_normal();
}

}  // namespace

void write_text(const fs::path& path, std::string_view text) {
  std::error_code shows_below;
  fs::create_directories(path.parent_path(), shows_below);
  if (!(std::ofstream(path) << text << std::flush)) throw BadInput("cannot write " + path.string());
}

Command tool_command(std::string_view tool, const DeviceCompiler& compiler) {
  Command words = {std::string(tool), "-O0"};
  if (tool == "llc") words.push_back("-mcpu=" + compiler.target);
  if (tool == "opt") words.emplace_back("-S");
  const Command& flags = compiler.flags;
  for (std::size_t i = 0; i < flags.size(); ++i) {
    // llc has only numbers for levels.
    const bool has_number = flags[i].size() == 3 && std::isdigit(flags[i][2]) != 0;
    if (flags[i].starts_with("-O")) words[1] = has_number ? flags[i] : "-O2";
    if (flags[i].starts_with("-mllvm=")) words.emplace_back(between(flags[i], "=", ""));
    if (flags[i] == "-mllvm" && i + 1 < flags.size()) words.push_back(flags[++i]);
  }
  return words;
}

std::optional<std::string> reduced(const std::string& ir, const DeviceCompiler& compiler,
                                   Command tool, const Interest& interest, const fs::path& folder) {
  const std::string reducer = path_of("llvm-reduce", compiler);
  tool.front() = path_of(tool.front(), compiler);
  if (!fs::exists(reducer) || !fs::exists(tool.front())) return std::nullopt;
  const fs::path scratch = folder / "reducing";
  const fs::path test = scratch / "test.sh";
  const fs::path output = scratch / "output.ll";
  write_text(scratch / "input.ll", ir);
  write_text(test, concat(has_valid_pointers, interest(shell_command(tool))));

  run_process({reducer, "--test=/bin/sh", "--test-arg=" + test.string(), concat("-j=", cores()),
               "--max-pass-iterations=3", "-o", output, scratch / "input.ll"},
              "", Child::tool, seconds_to_reduce);
  const std::string smallest = concat(std::ifstream(output).rdbuf());
  const bool is_whole =
      !smallest.empty() &&
      run_process({"/bin/sh", test, output}, "", Child::tool, seconds_for_a_witness).status == 0;
  fs::remove_all(scratch);
  return is_whole ? std::optional(smallest) : std::nullopt;
}

}  // namespace cts

#include "cts/known_bugs/witness.hpp"

#include <map>

#include "cts/text.hpp"
#include "cts/words.hpp"

namespace cts {
namespace {

using Output = Sign::Output;

// A crash shows while the machine code is made.
Command flags_for(Output output) {
  if (output == Output::ir) return {"-w", "-emit-llvm"};
  if (output == Output::diagnostics) return {"-fsyntax-only", "-Qunused-arguments"};
  return {"-w"};
}

Finding finding_in(const Sign& sign, const Finished& result) {
  const bool is_rejected =
      result.status != 0 && !result.crashed() && contains(result.errors, "<stdin>:");
  const auto shows_in = [&](std::string_view text) {
    return Finding{sign.is_in(text) ? Presence::present : Presence::absent};
  };
  if (sign.output == Output::crash) {
    if (result.status == 0 || is_rejected) return {};
    if (sign.is_in(result.errors)) return {Presence::present};
  } else if (sign.output == Output::diagnostics) {
    if (result.status == 0 || is_rejected) return shows_in(result.errors);
  } else if (result.status == 0) {
    return shows_in(sign.output == Output::log ? result.errors : result.output);
  }
  return {Presence::unknown, "its witness does not compile: " + result.cause()};
}

}  // namespace

std::string_view name_of(Presence presence) {
  constexpr std::string_view names[] = {"absent", "present", "unknown"};
  return names[static_cast<int>(presence)];
}

std::string row_of(const Bug& bug, std::string_view target, const Finding& finding) {
  return concat(bug.name, '\t', target, '\t', name_of(finding.presence), '\t', finding.why_unknown,
                '\n');
}

Command DeviceCompiler::command(Input input) const {
  Command words = {path,
                   "-x",
                   is_cuda() ? "cuda" : "hip",
                   "--offload-arch=" + target,
                   "--cuda-device-only",
                   "-std=c++20",
                   "-fno-gpu-rdc"};
  if (input == Input::ir) {
    words = {path,
             "-x",
             "ir",
             "--target=amdgcn-amd-amdhsa",
             "-mcpu=" + target,
             "-Xclang",
             "-disable-llvm-passes",
             "-Qunused-arguments"};
  }
  for (const std::string& flag : flags) {
    if (!contains(flag, "-arch=") && flag != "--offload-compress") words.push_back(flag);
  }
  words.insert(words.end(), {"-fno-crash-diagnostics", "-g0", "-S"});
  if (input != Input::source_with_headers) words.insert(words.end(), {"-nogpuinc", "-nogpulib"});
  return words;
}

Finished DeviceCompiler::compile(const std::string& source, Input input,
                                 const Command& more) const {
  Command words = command(input);
  words.insert(words.end(), more.begin(), more.end());
  words.insert(words.end(), {"-o", "-", "-"});
  Finished result = run(words, source);
  if (result.status == 0 || !contains(result.errors, "PTX version 4.2")) return result;
  // Where it finds no CUDA, clang 22 asks for PTX 4.2 and then refuses it for the target.
  words.insert(words.end(), {"-Xclang", "-target-feature", "-Xclang", "-ptx42"});
  return run(words, source);
}

Finding look_for(const Bug& bug, const DeviceCompiler& compiler) {
  Finding finding;
  if (!bug.concerns(compiler.target)) return finding;
  std::map<Command, Finished> results;
  for (const Sign& sign : bug.signs) {
    Command more = flags_for(sign.output);
    for (const std::string_view flag : split(bug.with, " ")) more.emplace_back(flag);
    if (!results.contains(more)) {
      results[more] = compiler.compile(bug.prelude + bug.code, input_of(bug), more);
    }
    Finding own = finding_in(sign, results[more]);
    if (own.presence == Presence::present) return own;
    if (own.presence == Presence::unknown) finding = own;
  }
  return finding;
}

}  // namespace cts

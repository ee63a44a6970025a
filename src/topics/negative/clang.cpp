// Asks the clang of --compiler what hipRTC is otherwise asked.
#include <map>

#include "compiler.hpp"
#include "cts/compiler/compiler.hpp"
#include "cts/text.hpp"

namespace cts::negative {
namespace {

// What hipRTC puts before a program.
std::string builtin_header(BuiltinHeader header, const Release& release) {
  if (header == BuiltinHeader::needed) {
    return "#include <hip/hip_runtime.h>\n#include <hip/hip_fp16.h>\n";
  }
  return concat("#define HIP_VERSION_MAJOR ", release.hip.first, "\n#define HIP_VERSION_MINOR ",
                release.hip.second, '\n');
}

// Cases ask again after a crash, so the answers are kept.
Finished answer_to(const std::string& program, const cts::Compiler& clang, BuiltinHeader header) {
  static std::map<std::string, Finished> answers;
  const std::string text = builtin_header(header, clang.release) + program;
  if (!answers.contains(text)) {
    Command command = clang.command(
        clang.flags, header == BuiltinHeader::needed ? Headers::half_types : Headers::none);
    std::erase(command, "-w");
    command.insert(command.end(), {"-ferror-limit=0", "-fno-caret-diagnostics",
                                   "-Wno-unused-command-line-argument"});
    answers[text] = clang.run(command, text);
  }
  return answers[text];
}

}  // namespace

Compiler clang_compiler(const cts::Compiler& clang, BuiltinHeader header) {
  return [&clang, header](const std::string& program) {
    const Finished answer = answer_to(program, clang, header);
    if (answer.crashed()) throw CompilerCrash(answer.complaint());
    return Compilation{.produced_code = answer.status == 0, .log = answer.errors};
  };
}

std::optional<std::string> complaint_about_headers(const cts::Compiler& clang) {
  const Finished answer = answer_to("", clang, BuiltinHeader::needed);
  if (answer.status == 0 || answer.crashed()) return std::nullopt;
  return answer.complaint().substr(0, answer.complaint().find('\n'));
}

}  // namespace cts::negative

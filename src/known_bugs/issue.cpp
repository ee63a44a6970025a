#include "cts/known_bugs/issue.hpp"

#include "cts/commands.hpp"
#include "cts/quoting.hpp"
#include "cts/text.hpp"

namespace cts {
namespace {

// Without the paths of this machine, which mean nothing to the reader.
std::string compile_command(const Specimen& specimen) {
  Command words = without(specimen.compiler.command(specimen.input),
                          {"-g0", "-fno-gpu-rdc", "-fno-crash-diagnostics", "-DNDEBUG"});
  words.front() = "clang++";
  std::erase_if(words, [](const std::string& word) {
    return contains(word, "-path=") || word.starts_with("--hip-version=");
  });
  return shell_command(words) + " repro.hip -o -";
}

std::string pass_text(const Specimen& specimen, const Diagnosis& found) {
  if (!found.crash.empty()) {
    return concat("## The crash\n\n",
                  found.pass.empty() ? "" : "It is in `" + found.pass + "`.\n\n",
                  code_block("", found.crash));
  }
  std::string text = "## The first pass that goes wrong\n\n";
  if (found.pass.empty()) {
    text += "It shows with `-mllvm -opt-bisect-limit=0` too, so no optional pass is the cause.\n";
    if (found.comparison.empty()) return text;
    text += concat("On the left is the code with `", shell_command(specimen.workaround), "`.\n");
  } else {
    text += concat('`', found.pass, "`. With `", specimen.input == Input::ir ? "" : "-mllvm ",
                   "-opt-bisect-limit=", found.pass_number, "` on the ",
                   specimen.input == Input::ir ? "llc" : "clang",
                   " command the bug is there, and with one less it is not.\nThat pass is either "
                   "at fault, or makes the input that a later one gets wrong.\n");
  }
  if (!specimen.lost.empty()) text += concat("The wrong code lacks `", specimen.lost, "`.\n");
  return concat(text, '\n', code_block("", found.comparison));
}

std::string escaped(std::string_view text) {
  std::string pattern;
  for (const char letter : text) {
    if (contains("\\.[(){*+?|^$", {&letter, 1})) pattern += '\\';
    pattern += letter;
  }
  return pattern;
}

}  // namespace

std::string code_block(std::string_view language, std::string_view text) {
  std::string fence = "```";
  while (contains(text, fence)) fence += '`';
  return concat(fence, language, '\n', text, text.ends_with('\n') ? "" : "\n", fence, '\n');
}

std::string issue_text(const Issue& issue, const Specimen& specimen, const Diagnosis& diagnosis) {
  std::string text =
      concat("# ", issue.title, "\n\n", issue.description, "\nSeen with ", issue.toolchain, ".\n");
  if (specimen.input != Input::ir) {
    text += concat("\n## Source\n\n", code_block("cpp", specimen.source), '\n',
                   code_block("sh", compile_command(specimen)));
  }
  if (!issue.output.empty())
    text += "\nLinked and run, it prints:\n\n" + code_block("", issue.output);
  if (!diagnosis.ir.empty()) {
    text += concat("\n## IR", diagnosis.is_reduced ? ", reduced by llvm-reduce" : "", "\n\n",
                   code_block("llvm", diagnosis.ir), '\n', code_block("sh", diagnosis.command));
  }
  if (!diagnosis.ir.empty() || !diagnosis.crash.empty())
    text += '\n' + pass_text(specimen, diagnosis);
  return text;
}

std::string draft_witness(const Specimen& specimen, const Diagnosis& diagnosis) {
  std::string text = concat(
      "// summary:\n// trigger:\n// evidence:",
      diagnosis.pass.empty() ? "" : "   The first pass that goes wrong is " + diagnosis.pass + '.',
      "\n// workaround: None is known.\n// report:\n// seen-in:\n// targets:    ",
      specimen.compiler.target, '\n');
  if (!diagnosis.crash.empty()) {
    text += "// shows:      crash\n//   has:      " + escaped(mark_of_crash(diagnosis.crash));
  } else {
    text += "// shows:      machine code\n";
    text += specimen.lost.empty() ? "//   has:" : "//   lacks:    " + specimen.lost;
  }
  if (specimen.input != Input::ir) return concat(text, '\n', specimen.source);
  return concat(text, "\n#error Write a kernel that compiles to IR like this.\n/*\n", diagnosis.ir,
                "*/\n");
}

}  // namespace cts

#include "cts/known_bugs/diagnosis.hpp"

#include <algorithm>
#include <cctype>

#include "cts/commands.hpp"
#include "cts/quoting.hpp"
#include "cts/text.hpp"
#include "llvm_tools.hpp"

namespace cts {
namespace {

namespace fs = std::filesystem;

// What releases and acquires add to the code, on one generation or another.
constexpr std::string_view ordering_instructions[] = {
    "buffer_wbl2",    "global_wb",      "buffer_inv",     "global_inv",
    "buffer_wbinvl1", "buffer_gl1_inv", "buffer_gl0_inv", "s_waitcnt_vscnt"};

Command up_to_pass(long number) { return {"-mllvm", concat("-opt-bisect-limit=", number)}; }

Finished compile(const Specimen& specimen, const Command& more = {}) {
  return specimen.compiler.compile(specimen.source, specimen.input, with({"-w"}, more));
}

Finished ir_of(const Specimen& specimen, bool is_optimized) {
  if (specimen.input == Input::ir) return {.output = specimen.source};
  return compile(specimen, is_optimized ? Command{"-emit-llvm"}
                                        : Command{"-emit-llvm", "-Xclang", "-disable-llvm-passes"});
}

// From lines such as "BISECT: running pass (7) Machine code sinking on function (f)".
Words passes_in(std::string_view log) {
  Words names;
  for (const std::string_view line : split(log, "\n")) {
    if (!line.starts_with("BISECT: running pass (")) continue;
    const std::string_view rest = between(line, ") ", "");
    names.push_back(rest.substr(0, rest.find(" on ")));
  }
  return names;
}

// Zero if the bug shows even when every optional pass is skipped.
long first_wrong_pass(const Specimen& specimen, long passes) {
  if (specimen.shows(up_to_pass(0))) return 0;
  long right = 0;
  long wrong = passes;
  while (wrong - right > 1) {
    const long middle = (right + wrong) / 2;
    (specimen.shows(up_to_pass(middle)) ? wrong : right) = middle;
  }
  return wrong;
}

// Labels and instructions, of assembly or of IR.
std::string instructions_in(std::string_view output) {
  std::string text;
  for (const std::string_view whole :
       split(output.substr(0, output.find(".amdgpu_metadata")), "\n")) {
    const std::string_view line = trimmed(whole.substr(0, whole.find(';')));
    const bool is_label =
        line.ends_with(':') && !contains(line, "func_end") && !contains(line, "cuid");
    const bool is_instruction =
        !line.empty() && std::isspace(whole.front()) != 0 && line.front() != '.';
    if (is_label || is_instruction) text += concat(is_label ? "" : "  ", line, '\n');
  }
  return text;
}

// The lines that differ, and a few around them.
std::string side_by_side(const std::string& right, const std::string& wrong,
                         const fs::path& folder) {
  constexpr std::size_t context = 4;
  constexpr std::size_t most_lines = 80;
  constexpr std::size_t most_columns = 100;
  const std::string columns[] = {"RIGHT\n" + instructions_in(right),
                                 "WRONG\n" + instructions_in(wrong)};
  std::size_t width = 0;  // of a column
  for (const std::string& column : columns) {
    for (const std::string_view line : split(column, "\n")) width = std::max(width, line.size());
  }
  width = std::min(width, most_columns);
  const fs::path left = folder / "right.txt";
  write_text(left, columns[0]);
  const std::string all = run_process({"diff", "--side-by-side", "--expand-tabs",
                                       concat("--width=", 2 * width + 3), left, "-"},
                                      columns[1])
                              .output;
  fs::remove(left);
  const Words lines = split(all, "\n");
  const auto differs = [&](std::string_view line) {
    return line.size() > width + 1 && line[width + 1] != ' ';
  };
  std::string text;
  for (std::size_t i = 0, shown = 0; i < lines.size() && shown < most_lines; ++i) {
    const auto near = std::span(lines).subspan(i - std::min(i, context));
    if (std::ranges::any_of(near.first(std::min(near.size(), std::min(i, context) + context + 1)),
                            differs)) {
      text += concat(lines[i], '\n');
      ++shown;
    } else if (!text.ends_with("...\n")) {
      text += "...\n";
    }
  }
  return text;
}

std::string command_text(const Command& tool) {
  return concat(shell_command(tool), ' ', smallest_ir_file, " -o -");
}

Diagnosis diagnose_crash(const Specimen& specimen, const Finished& crash, const fs::path& folder) {
  Diagnosis found{.crash = crash.complaint()};
  for (const std::string_view line : split(crash.errors, "\n")) {
    const std::string_view pass = between(line, "Running pass ", "");
    if (!pass.empty()) found.pass = pass.substr(1, pass.find(pass.front(), 1) - 1);
  }
  Finished ir = ir_of(specimen, true);
  const Command tool = tool_command(ir.status == 0 ? "llc" : "opt", specimen.compiler);
  if (ir.status != 0) ir = ir_of(specimen, false);
  if (ir.status != 0) return found;  // the front end crashes
  const auto crashes_alike = [&](const std::string& run) {
    return concat(run, " \"$1\" -o /dev/null 2>&1 | grep -qF -e ",
                  shell_word(mark_of_crash(crash.errors)), '\n');
  };
  const auto smallest = reduced(ir.output, specimen.compiler, tool, crashes_alike, folder);
  found.ir = smallest.value_or(ir.output);
  found.is_reduced = smallest.has_value();
  found.command = command_text(tool);
  return found;
}

// The instruction has to go in that very pass, or the IR would shrink to dead code.
Interest is_lost_in(std::string_view pass, long occurrence, const std::string& instruction) {
  return [=](const std::string& run) {
    return concat(
        "all=$(", run, " -opt-bisect-limit=-1 \"$1\" -o - 2>&1) || exit 1\n", "case $all in *",
        instruction, "*) exit 1;; esac\n", "number=$(echo \"$all\" | grep -F ",
        shell_word(concat(") ", pass, " on ")), " | sed -nE '", occurrence,
        "s/^[^(]*.([0-9]+).*/\\1/p')\n", "[ -n \"$number\" ] && ", run,
        " -opt-bisect-limit=$((number - 1)) \"$1\" -o - 2>/dev/null | grep -q ", instruction, '\n');
  };
}

Specimen lacking(const DeviceCompiler& compiler, const std::string& ir, std::string_view lost) {
  Specimen specimen{
      .compiler = compiler, .source = ir, .input = Input::ir, .lost = std::string(lost)};
  specimen.shows = [alone = specimen](const Command& more) {
    const Finished code = compile(alone, more);
    return code.status == 0 && !contains(code.output, alone.lost);
  };
  return specimen;
}

Diagnosis diagnose_code(const Specimen& specimen, bool reduces, const fs::path& folder) {
  const Finished whole = compile(specimen, up_to_pass(-1));
  const Words passes = passes_in(whole.errors);
  const long number = first_wrong_pass(specimen, std::ssize(passes));
  const long in_optimizer =
      specimen.input == Input::ir
          ? 0
          : std::ssize(passes_in(compile(specimen, with(up_to_pass(-1), {"-emit-llvm"})).errors));
  const bool is_of_optimizer = number > 0 && number <= in_optimizer;
  const Command tool = tool_command(is_of_optimizer ? "opt" : "llc", specimen.compiler);
  Diagnosis found{.ir = ir_of(specimen, !is_of_optimizer).output, .command = command_text(tool)};
  if (number == 0) {
    if (specimen.workaround.empty()) return found;
    found.comparison =
        side_by_side(compile(specimen, specimen.workaround).output, whole.output, folder);
    return found;
  }

  found.pass = passes[number - 1];
  if (reduces) {
    const long occurrence =
        std::count(passes.begin() + in_optimizer, passes.begin() + number, found.pass);
    if (const auto smallest = reduced(found.ir, specimen.compiler, tool,
                                      is_lost_in(found.pass, occurrence, specimen.lost), folder)) {
      found = diagnose_code(lacking(specimen.compiler, *smallest, specimen.lost), false, folder);
      found.is_reduced = true;
      return found;
    }
  }
  found.pass_number = concat(number);
  const Command stage = is_of_optimizer ? Command{"-emit-llvm"} : Command{};
  found.comparison =
      side_by_side(compile(specimen, with(stage, up_to_pass(number - 1))).output,
                   compile(specimen, with(stage, up_to_pass(number))).output, folder);
  return found;
}

bool orders(std::string_view line) {
  const Words words = split(line, " ,");
  return (has(words, "atomic") || has(words, "atomicrmw") || has(words, "cmpxchg") ||
          has(words, "fence")) &&
         (has(words, "release") || has(words, "acquire") || has(words, "acq_rel") ||
          has(words, "seq_cst"));
}

std::string with_only(const Words& lines, const std::string_view& kept) {
  std::string ir;
  for (const std::string_view& line : lines) {
    if (&line == &kept || !orders(line)) {
      ir += concat(line, '\n');
    } else if (!trimmed(line).starts_with("fence ")) {
      ir += filled(concat(line, '\n'), {{" release", " monotonic"},
                                        {" acquire", " monotonic"},
                                        {" acq_rel", " monotonic"},
                                        {" seq_cst", " monotonic"}});
    }
  }
  return ir;
}

}  // namespace

Diagnosis diagnose(const Specimen& specimen, const fs::path& folder) {
  const Finished result = compile(specimen);
  Diagnosis found;
  if (result.crashed()) {
    found = diagnose_crash(specimen, result, folder);
  } else if (result.status == 0 && specimen.shows) {
    found = diagnose_code(specimen, !specimen.lost.empty(), folder);
  }
  if (!found.ir.empty()) write_text(folder / smallest_ir_file, found.ir);
  return found;
}

// Among other releases, the code would have the instruction for their sake.
std::optional<Specimen> with_lost_order(const DeviceCompiler& compiler, const std::string& ir) {
  const Words lines = split(ir, "\n");
  for (const std::string_view& line : lines) {
    if (!orders(line)) continue;
    const Specimen alone{compiler, with_only(lines, line), Input::ir};
    const Finished code = compile(alone);
    const Finished plain = compile(alone, up_to_pass(0));
    for (const std::string_view instruction : ordering_instructions) {
      if (code.status == 0 && contains(plain.output, instruction) &&
          !contains(code.output, instruction)) {
        return lacking(compiler, alone.source, instruction);
      }
    }
  }
  return std::nullopt;
}

std::string mark_of_crash(std::string_view message) {
  const std::string_view reason = between(message, "error in backend: ", "\n");
  // Flags such as nsw come before an opcode.
  for (const std::string_view word : split(between(reason, " = ", ""), " <")) {
    if (std::isupper(word.front()) != 0) return std::string(word);
  }
  if (!reason.empty()) return std::string(trimmed(reason.substr(0, reason.find_first_of(":("))));
  const std::size_t last = message.rfind("Running pass '");
  return last == message.npos ? "" : std::string(between(message.substr(last), "'", "'"));
}

}  // namespace cts

#include "reproducer.hpp"

#include <algorithm>

#include "batch.hpp"
#include "cts/commands.hpp"
#include "cts/text.hpp"
#include "cts/words.hpp"
#include "topics/lowering/probes/sources.hpp"
#include "topics/lowering/rules/judge.hpp"

namespace cts::lowering {
namespace {

// These keep what the rules go by, without registers and labels.
constexpr std::string_view ir_filter =
    "grep -E '^ +(.* = )?(atomicrmw|cmpxchg|fence|(load|store) atomic|(tail )?call .*atomic)' |\n"
    "    sed -E 's/^ +(.* = )?//; s/%[0-9a-z.]+/%/g; s/ [!#][0-9]+//g'";
constexpr std::string_view code_filter =
    "grep -E '^\\s+((global|flat|buffer|ds)_|s_(wait|load|barrier|c?branch)|v_mbcnt|"
    "(ld|st|atom|red|fence|membar)\\.)' |\n"
    "    sed -E 's/\\s+/ /g; s/ ([vs]\\[?[0-9]|%|\\.L|\\[)[^ ]*//g; s/ ;.*//; s/^ //'";

bool fails_alike(Compiler& compiler, Check& check, const Outcome& failure) {
  check.outcome.reset();
  compile_and_judge(compiler, {&check});
  const Outcome outcome = check.outcome.value_or(passed());
  return outcome.status == Outcome::Status::fail && outcome.kind == failure.kind &&
         (failure.rules.empty() || std::ranges::count(outcome.rules, failure.rules.front()) > 0);
}

// An IR check has a call for each order and scope.
void keep_one_call(Compiler& compiler, Check& check, const Outcome& failure) {
  while (check.probes.size() > 1) {
    Check first_half = check;
    first_half.probes.resize(check.probes.size() / 2);
    if (fails_alike(compiler, first_half, failure)) {
      check = first_half;
    } else {
      check.probes.erase(check.probes.begin(),
                         check.probes.begin() + std::ssize(first_half.probes));
    }
  }
}

std::string standalone_source(const Compiler& compiler, const Check& check) {
  const std::string flat = source_of(check, compiler, "test");
  const Words lines = split(flat, "\n");
  std::string kernel;
  for (const std::string_view& line : lines) {
    kernel += concat(&line == &lines.front() || &line == &lines.back() ? "" : "  ", line, '\n');
  }
  return concat(what_is_used(prelude(check.headers(), compiler.release), kernel), '\n', kernel);
}

bool breaks(const std::string& rule, const Check& check, const Compiler& compiler,
            const Finished& compiled) {
  if (compiled.status != 0) return false;
  const auto kernels_in = compiler.release.cuda ? ptx_kernels_in : audit::functions_in;
  const Outcome outcome =
      check.stage == Stage::ir
          ? judge_ir(check, compiler, IrModule(compiled.output).with_callees("test"))
          : judge_assembly(check, compiler, kernels_in(compiled.output)["test"]);
  return std::ranges::count(outcome.rules, rule) > 0;
}

std::string check_of_validity(const Compiler& compiler) {
  return concat("[ -f \"$out/repro.ll\" ] || exit 125\n\"$clang\" -cc1 -triple ",
                compiler.release.cuda ? "nvptx64-nvidia-cuda" : "amdgcn-amd-amdhsa",
                " -x ir -w -emit-llvm-bc -o /dev/null \"$out/repro.ll\" || exit 1\n");
}

std::string check_for(const std::string& output, bool is_ir) {
  const std::string filter = concat("essence() {\n  ", is_ir ? ir_filter : code_filter, "\n}\n");
  const std::string_view file = is_ir ? "\"$out/repro.ll\"" : "\"$out/repro.s\"";
  return concat(filter, "wrong=$(cat <<'END'\n",
                run_process({"/bin/sh", "-c", filter + "essence"}, output).output, "END\n)\n[ -f ",
                file, " ] || exit 125\n[ \"$(essence <", file, ")\" = \"$wrong\" ] &&\n",
                "  { grep -E '^// (Expected|Observed| )' \"$here/repro.hip\"; exit 1; }\n");
}

}  // namespace

Reproducer reproducer_of(Compiler& compiler, Check check, const Outcome& failure) {
  if (failure.kind == FailureKind::missing_api || failure.kind == FailureKind::nothing_ran) {
    return no_reproducer("there is no code to show");
  }
  keep_one_call(compiler, check, failure);
  if (!fails_alike(compiler, check, failure)) {
    return no_reproducer("it fails only among other calls; use the replay command");
  }
  const Outcome alone = check.outcome.value_or(failure);
  const std::size_t details = alone.message.find('\n') + 1;
  Reproducer reproducer{
      .shows = Reproducer::Shows::in_output,
      .source = standalone_source(compiler, check),
      .expected = "this compiles, to valid IR",
      .observed = alone.message.substr(details, alone.message.find('\n', details) - details),
      .needs_headers = check.headers() != Headers::none};
  const bool is_ir = check.stage == Stage::ir;
  Command flags = check.flags;
  if (is_ir) flags.emplace_back("-emit-llvm");
  const auto compile = [&](const std::string& source) {
    return compiler.run(compiler.command(flags, check.headers()), source);
  };
  Finished compiled = compile(reproducer.source);
  if (contains(compiled.errors, "-nogpulib")) {
    flags.push_back(reproducer.flags.emplace_back("-nogpulib"));
    compiled = compile(reproducer.source);
  }
  if (alone.kind == FailureKind::compiler_crash) {
    reproducer.shows = Reproducer::Shows::as_crash;
    reproducer.observed = "the compiler crashes: " + compiled.complaint();
    reproducer.may_be_rejected = check.probes.front().may_be_rejected();
    if (reproducer.may_be_rejected) reproducer.expected = "a diagnostic, or code";
  } else if (alone.rules.empty()) {
    reproducer.check = "[ $status = 0 ] || exit 1\n";
  } else if (alone.rules.front() == "valid") {
    reproducer.check = check_of_validity(compiler);
  } else {
    reproducer.expected = is_ir ? "IR with the atomic that the source asks for"
                                : "machine code that keeps the memory model's rules";
    const std::string& rule = alone.rules.front();
    const std::string pruned = without_dead_parts(reproducer.source);
    if (const Finished without = compile(pruned); breaks(rule, check, compiler, without)) {
      std::tie(reproducer.source, compiled) = std::pair(pruned, without);
    }
    reproducer.is_wrong_with = [=, &compiler, source = reproducer.source](const Command& more) {
      const Command command = compiler.command(with(flags, more), check.headers());
      return breaks(rule, check, compiler, compiler.run(command, source));
    };
    reproducer.check = check_for(compiled.output, is_ir);
    reproducer.asks_suite = true;
  }
  return reproducer;
}

}  // namespace cts::lowering

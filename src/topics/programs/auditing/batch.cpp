#include "batch.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "cts/audit/audit.hpp"
#include "cts/commands.hpp"
#include "cts/text.hpp"

namespace cts::programs {
namespace {

// So few compile in less time than the compiler takes to start.
constexpr std::size_t few_kernels = 8;

// A generated program is in no file, so its line is quoted.
std::string origin_of(const std::vector<audit::SourceLine>& source, std::string_view text) {
  for (const audit::SourceLine& each : source) {
    if (each.line == 0 || contains(each.file, "/include/hip/")) continue;
    if (!contains(each.file, "stdin")) {
      return concat("  ; ", each.file.substr(each.file.rfind('/') + 1), ':', each.line);
    }
    for (unsigned line = 1; line < each.line; ++line) text.remove_prefix(text.find('\n') + 1);
    return concat("  ; ", trimmed(text.substr(0, text.find('\n'))));
  }
  return {};
}

// Known issues go by the rules, so each has its circumstance: "release-wait:previous-trip".
Outcome outcome_of(const audit::Report& report, std::string_view text) {
  std::set<std::string> rules;
  std::string details;
  for (const audit::Diagnostic& each : report.diagnostics) {
    const std::string rule = each.rule + (each.circumstance.empty() ? "" : ':' + each.circumstance);
    if (!each.doubt.empty() || !rules.insert(rule).second) continue;
    details += concat('\n', rule, ": ", each.detail);
    for (const auto& [instruction, source] : each.code) {
      details += concat("\n  ", instruction, origin_of(source, text));
    }
  }
  if (!rules.empty()) {
    std::string names;
    for (const std::string& rule : rules) names.append(names.empty() ? "" : ", ").append(rule);
    Outcome failure =
        failed(FailureKind::wrong_machine_code, concat("breaks {", names, '}', details));
    failure.rules = {rules.begin(), rules.end()};
    return failure;
  }
  for (const auto& [reason, count] : report.not_judged) {
    return skipped(
        Reason::unreadable_code,
        concat(count, " of its atomics, fences and barriers were not judged, because ", reason));
  }
  if (report.judged > 0) return passed(report.judged);
  return skipped(Reason::no_rules, "it has no atomic, fence or barrier that reaches beyond a wave");
}

}  // namespace

std::vector<Outcome> audit_together(const Compiler& compiler, const Subjects& subjects) {
  using Group = std::vector<std::size_t>;
  std::map<Group, std::shared_ptr<audit::Compiled>> compiled;
  const auto compile = [&](Members members) {
    const DeviceSource source = subjects.source(members);
    auto [ending, code] = audit::compile_numbered(
        compiler.run, with(compiler.command(source.flags, source.headers), {"-gline-tables-only"}),
        compiler.toolchain.architectures.front(), source.text);
    compiled[{members.begin(), members.end()}] = std::move(code);
    return ending;
  };
  std::vector<Outcome> outcomes(subjects.count);
  const auto settle = [&](Members members, const Finished& ending) {
    const auto code = std::move(compiled[{members.begin(), members.end()}]);
    const std::string text = subjects.source(members).text;
    for (const std::size_t member : members) {
      if (ending.status != 0) {
        outcomes[member] = skipped(
            Reason::unreadable_code,
            "the compiler gave no code for it, which is for the test that runs it to report:\n" +
                ending.complaint());
        continue;
      }
      Words kernels = code->roots();
      std::erase_if(
          kernels, [&](std::string_view name) { return !contains(name, subjects.symbol(member)); });
      outcomes[member] = kernels.empty() ? failed(FailureKind::nothing_ran,
                                                  "the compiler's output lacks the kernel")
                                         : outcome_of(code->audit(kernels), text);
    }
  };
  Group all(subjects.count);
  std::iota(all.begin(), all.end(), 0);
  try {
    narrow(all, compile(all), {subjects.symbol, compile, settle, few_kernels});
  } catch (const MachineError& error) {
    outcomes.assign(subjects.count, errored(error.what()));
  }
  return outcomes;
}

std::optional<Outcome> obstacle_to_audit(const Setup& setup, const std::string& target) {
  if (!audit::models_of(architecture_of(target)).empty()) return without_compiler(setup);
  return skipped(Reason::no_rules, "the audit has no rules for " + target);
}

}  // namespace cts::programs

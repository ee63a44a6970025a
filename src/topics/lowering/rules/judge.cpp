#include "judge.hpp"

#include <algorithm>
#include <map>

#include "code_rules.hpp"
#include "cts/catalog/axes.hpp"
#include "cts/text.hpp"
#include "table_entry.hpp"
#include "topics/lowering/probes/sources.hpp"

namespace cts::lowering {
namespace {

// The instructions around the atomic that bear on the rules.
std::string excerpt_of(const Listing& listing, const Places& atomics) {
  constexpr std::size_t each_side = 12;
  Words lines;
  std::size_t middle = 0;
  for (std::size_t i = 0; i < listing.size(); ++i) {
    const Instruction& each = listing[i];
    if (!atomics.empty() && i == atomics.front()) middle = lines.size();
    const bool is_aside =
        each.kind == Instruction::Kind::other || each.kind == Instruction::Kind::scalar_load;
    if (!is_aside || each.is_wait() || !each.target.empty()) lines.push_back(each.text);
  }
  std::string text = "\nIts accesses, waits and branches:";
  const std::size_t end = std::min(lines.size(), middle + each_side + 1);
  for (std::size_t i = middle - std::min(middle, each_side); i < end; ++i)
    text.append("\n  ").append(lines[i]);
  return text;
}

bool is_call(const Instruction& each) {
  return each.kind == Instruction::Kind::call || each.kind == Instruction::Kind::leave ||
         (each.text.starts_with("s_swap") && !each.jumps.empty());
}

Outcome outcome_of_rules(const Check& check, const Listing& listing,
                         const std::string& architecture) {
  Probe probe = check.probes.front();
  // Before sm_90, a cluster is one block.
  const bool lacks_clusters =
      check.model == nullptr && leading_number(between(architecture, "_", "")) < 90;
  if (lacks_clusters && probe.access.scope == Scope::cluster) probe.access.scope = Scope::workgroup;
  try {
    const Violations found = check.model != nullptr ? check_amdgpu(probe, listing, *check.model)
                                                    : check_ptx(probe, listing);
    if (found.empty()) return passed(1);
    Outcome failure = broke(FailureKind::wrong_machine_code, found);
    failure.message += excerpt_of(listing, atomics_of(probe, listing));
    return failure;
  } catch (const Unreadable& obstacle) {
    return skipped(Reason::unreadable_code, obstacle.what());
  }
}

}  // namespace

// Version 1 known-issues files match the message's start, so that stays as it is.
Outcome broke(FailureKind kind, const Violations& violations) {
  std::map<std::string_view, const std::string*> first_of_rule;
  for (const Violation& each : violations) first_of_rule.emplace(each.rule, &each.detail);
  Outcome failure = failed(kind, "breaks {");
  std::string details;
  for (const auto& [rule, detail] : first_of_rule) {
    failure.message.append(failure.rules.empty() ? "" : ", ").append(rule);
    failure.rules.emplace_back(rule);
    details += concat('\n', rule, ": ", *detail);
  }
  failure.message += '}' + details;
  std::optional<Scope> narrowest;
  for (const Violation& each : violations) {
    if (each.scope) narrowest = std::min(*each.scope, narrowest.value_or(*each.scope));
  }
  if (narrowest) failure.explanation = concat(word_for(*narrowest), "-scope");
  return failure;
}

Outcome judge_ir(const Check& check, const Compiler& compiler, const IrFunction& function) {
  if (function.callees.contains(std::string(absence_marker))) {
    return without_function(check, compiler.release);
  }
  for (const std::string& callee : function.callees) {
    if (callee.starts_with("cts_") || !function.atomics.empty()) continue;
    return skipped(Reason::headers_unusable, "the device library, which has " + callee +
                                                 ", is not compatible with this compiler");
  }
  if (check.probes.front().may_be_rejected()) return passed(1);
  std::map<std::string, std::vector<IrAtomic>> by_cell;
  std::string note;
  for (const IrAtomic& atomic : function.atomics) {
    by_cell[concat("cell", between(atomic.text, "@cell", " ,)"))].push_back(atomic);
    if (!atomic.scope) note = "the IR gives a scope as a number that the suite cannot read";
  }
  Violations found;
  for (std::size_t i = 0; i < check.probes.size(); ++i) {
    const KernelSpec& call = check.probes[i].access;
    const auto& atomics = check.probes.size() == 1 ? function.atomics : by_cell[cell_symbol(i)];
    for (Violation& violation :
         check.function->barrier != nullptr ? check_barrier(*check.function->barrier, atomics)
         : check.function->fence != nullptr ? check_fence(call.order, call.scope, atomics)
                                            : check_call(call, atomics)) {
      found.push_back(
          {violation.rule, name_of_call(call) + ": " + violation.detail, violation.scope});
    }
  }
  if (!found.empty()) return broke(FailureKind::wrong_ir, found);
  return passed(check.probes.size(), note.empty() ? Reason::none : Reason::unknown_scope, note);
}

Outcome judge_code(const Check& check, const Compiler& compiler, std::string_view body,
                   Listing listing) {
  hide_arguments(listing, body);
  const auto marks_absence = [](const Instruction& each) {
    return contains(each.text, absence_marker);
  };
  if (std::ranges::any_of(listing, marks_absence)) return without_function(check, compiler.release);
  const Probe& probe = check.probes.front();
  if (hides_among_stack_accesses(probe, compiler)) {
    return skipped(Reason::unreadable_code,
                   "without optimization, this load or store looks like a stack access");
  }
  if (check.model != nullptr && !contains(body, check.model->mode.directive)) {
    return skipped(Reason::option_absent, concat("the compiler ignores ", check.model->mode.flag));
  }
  if (std::ranges::any_of(listing, is_call)) {
    return skipped(Reason::unreadable_code,
                   "the kernel calls a function, whose accesses cannot be told from the probe's");
  }
  const std::string architecture = architecture_of(compiler.toolchain.architectures.front());
  Outcome outcome = outcome_of_rules(check, listing, architecture);
  if (check.in_table) outcome.facts = table_entry(probe, listing, target_for(architecture));
  return outcome;
}

Outcome judge_assembly(const Check& check, const Compiler& compiler, std::string_view body) {
  return judge_code(check, compiler, body,
                    compiler.release.cuda ? read_ptx(body) : audit::read_assembly(body));
}

}  // namespace cts::lowering

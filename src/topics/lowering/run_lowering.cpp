#include <algorithm>
#include <map>
#include <tuple>

#include "batch.hpp"
#include "lowering.hpp"
#include "reproducer.hpp"

namespace cts::lowering {
namespace {

// Enough that starting the compiler costs little, and few enough to end well within a deadline.
constexpr std::size_t most_calls_for_ir = 4000;
constexpr std::size_t most_kernels = 600;

// A family's checks on one target. A batch reaches ahead into the tests that are still to come.
struct Workload {
  Compiler compiler;
  std::vector<Check> checks;
};

Workload& workload_of(const Setup& setup, Family family, const std::string& target,
                      const std::vector<const Function*>& selected, Purpose purpose) {
  static std::map<std::tuple<Family, std::string, Purpose>, Workload> workloads;
  const std::tuple key(family, target, purpose);
  if (!workloads.contains(key)) {
    Workload workload{compiler_for(setup, target), {}};
    for (const Function* function : selected) {
      if (function->family != family) continue;
      const Level level = purpose == Purpose::table ? Level::standard : setup.options.level;
      for (Check& check :
           checks_of(*function, workload.compiler, level, !setup.options.targets.empty())) {
        if (purpose == Purpose::table && !check.in_table) continue;
        if (!setup.options.selects_case(check.parameters.name())) continue;
        workload.checks.push_back(std::move(check));
      }
    }
    workloads.emplace(key, std::move(workload));
  }
  return workloads.at(key);
}

// Sub-word atomics and invalid fences are where compilers crash, and a small batch is quick to
// narrow down.
bool share_a_batch(const Check& one, const Check& other) {
  const auto is_risky = [](const Check& check) {
    if (check.probes.front().may_be_rejected()) return true;
    const KernelSpec& call = check.probes.front().access;
    return check.stage == Stage::machine_code && check.headers() == Headers::none &&
           types::narrow.contains(call.type);
  };
  return one.stage == other.stage && one.flags == other.flags && is_risky(one) == is_risky(other);
}

Outcome outcome_of(Workload& workload, std::size_t index) {
  const Check& wanted = workload.checks[index];
  if (!wanted.outcome) {
    const std::size_t limit = wanted.stage == Stage::ir ? most_calls_for_ir : most_kernels;
    std::vector<Check*> batch;
    for (std::size_t calls = 0; index < workload.checks.size() && calls < limit; ++index) {
      Check& check = workload.checks[index];
      if (check.outcome || !share_a_batch(wanted, check)) continue;
      batch.push_back(&check);
      calls += check.probes.size();
    }
    try {
      compile_and_judge(workload.compiler, batch);
    } catch (const MachineError& error) {  // or each of them would try its batch again
      for (Check* check : batch) check->outcome = check->outcome.value_or(errored(error.what()));
    }
  }
  return wanted.outcome.value_or(
      failed(FailureKind::nothing_ran, "its batch of kernels gave no result for it"));
}

// Completes the facts of a check that is in the table.
Outcome with_table_entry(Outcome outcome, const Function& function, Purpose purpose) {
  const bool has_code = !outcome.facts.empty();
  const bool fails = outcome.status == Outcome::Status::fail;
  const bool is_absent =
      fails ? outcome.kind == FailureKind::missing_api : outcome.reason == Reason::function_absent;
  const bool crashes = fails && outcome.kind == FailureKind::compiler_crash;
  if (!has_code) outcome.facts = {{"form", is_absent ? "absent" : crashes ? "crashes" : "unread"}};
  const auto* const twin = std::ranges::find_if(api_table, [&](const ApiInfo& row) {
    return row.family == Family::builtin && row.operation == info(function.api).operation;
  });
  if (function.family == Family::scoped && twin != std::end(api_table)) {
    outcome.facts.emplace_back("twin", twin->name);
  }
  if (purpose == Purpose::rules || !fails) return outcome;
  Outcome unjudged = has_code ? passed() : skipped(Reason::unreadable_code, outcome.message);
  unjudged.facts = std::move(outcome.facts);
  return unjudged;
}

}  // namespace

std::vector<Case> list_cases(const Setup& setup, const Function& function,
                             const std::vector<const Function*>& selected, Purpose purpose) {
  if (const std::optional<Outcome> skip = without_compiler(setup)) {
    return {settled_case(parameters_of(function).add_word("call", "every call"), *skip)};
  }
  std::vector<Case> cases;
  for (const std::string& target : targets_to_compile_for(setup)) {
    Workload& workload = workload_of(setup, function.family, target, selected, purpose);
    for (std::size_t i = 0; i < workload.checks.size(); ++i) {
      const Check& check = workload.checks[i];
      if (check.function != &function) continue;
      const auto run = [&workload, &check, i, purpose](Context& /*context*/, Seed /*seed*/) {
        Outcome outcome = outcome_of(workload, i);
        outcome.reproducer = [&workload, &check, i] {
          return reproducer_of(workload.compiler, check, outcome_of(workload, i));
        };
        return check.in_table ? with_table_entry(outcome, *check.function, purpose) : outcome;
      };
      const auto used = std::make_shared<Toolchain>(workload.compiler.toolchain_with(check.flags));
      cases.push_back({check.parameters, {.toolchain = used}, run});
    }
  }
  return cases;
}

}  // namespace cts::lowering

#include "run_cases.hpp"

#include <chrono>
#include <cmath>
#include <optional>

#include "cts/text.hpp"
#include "selection.hpp"
#include "topics/programs/failures/reproducer.hpp"
#include "topics/programs/failures/shrink.hpp"
#include "topics/programs/running/executor.hpp"
#include "topics/programs/running/guard.hpp"

namespace cts::programs {
namespace {

// Enough that starting the compiler costs little, and few enough to compile again after a crash.
constexpr std::ptrdiff_t batch_size = 30;
constexpr unsigned hangs_in_a_batch = 6;

// What a program's batch found out about it.
struct Finding {
  Program program;
  Outcome outcome;
  Repairs futile = {};
  Text explanation = {};  // of the repair after those, if one helped
  bool is_repairable = true;

  void explain(std::optional<std::size_t> count_of_futile) {
    const Repairs repairs = repairs_for(outcome.kind);
    is_repairable = count_of_futile.has_value();
    futile = repairs.first(count_of_futile.value_or(0));
    if (is_repairable && futile.size() < repairs.size()) explanation = repairs[futile.size()].name;
  }
};

// A test's programs. They are compiled and run in batches, when a batch's first case asks.
class Campaign : public std::enable_shared_from_this<Campaign> {
 public:
  Campaign(const Setup& setup, Theme theme, Compiler compiler, Numbers numbers)
      : setup_(setup),
        theme_(std::move(theme)),
        compiler_(std::move(compiler)),
        numbers_(std::move(numbers)),
        dialect_(dialect_of(compiler_, theme_.library)) {}

  std::vector<Case> cases() {
    const Needs needs{
        .toolchain = std::make_shared<Toolchain>(compiler_.toolchain_with(compiler_.flags)),
        .runs_once = true};
    std::vector<Case> cases;
    for (const std::uint64_t number : numbers_) {
      cases.push_back({with_choices(name_of_program(number), program(number)), needs,
                       [self = shared_from_this(), position = cases.size()](cts::Context&, Seed) {
                         return self->outcome_at(position);
                       }});
    }
    return cases;
  }

 private:
  Outcome outcome_at(std::size_t position) {
    const std::uint64_t number = numbers_[position];
    if (const std::optional<Outcome> skip = obstacle_to(number)) return *skip;
    if (!findings_.contains(number)) {
      const auto first = numbers_.begin() + static_cast<std::ptrdiff_t>(position);
      const Numbers batch(first, first + std::min(batch_size, numbers_.end() - first));
      try {
        findings_ = examine(batch);
      } catch (const MachineError& error) {  // or each of them would try its batch again
        for (const std::uint64_t each : batch) findings_[each].outcome = errored(error.what());
      }
    }
    const Finding& finding = findings_.at(number);
    if (finding.outcome.status != Outcome::Status::fail) return finding.outcome;
    if (!setup_.may_run_again(finding.outcome)) {
      Outcome fault = finding.outcome;
      fault.message +=
          "\nShrinking the program would launch it again. Pass --reproducer to shrink it anyway.";
      throw GpuFault{fault};
    }
    Outcome outcome = with_cause(finding, name_of_program(number));
    if (!has_faulted_) return outcome;
    outcome.message +=
        "\nThe search for the cause stopped, because a program that it tried faulted.";
    throw GpuFault{outcome};
  }

  const Program& program(std::uint64_t number) {
    if (!programs_.contains(number)) {
      programs_[number] = draw(theme_.kind, number, dialect_, pins_of(theme_, number));
    }
    return programs_[number];
  }

  std::optional<Outcome> obstacle_to(std::uint64_t number) {
    if (auto skip = without_pins(program(number), pins_of(theme_, number))) return skip;
    if (setup_.is_on_hardware()) {
      if (auto skip = unless_harmless(program(number), compiler_)) return skip;
    }
    // The build has shown that its own compiler can use HIP's headers.
    const bool is_in_doubt = theme_.library == Library::atomic_ref ||
                             (theme_.library == Library::hip && setup_.options.replaces_kernels());
    if (is_in_doubt && !on_library_) on_library_ = executor(1).compile_library();
    if (!on_library_ || on_library_->status == 0) return std::nullopt;
    if (on_library_->crashed()) {
      return failed(FailureKind::compiler_crash,
                    "the compiler crashed on the library's header:\n" + on_library_->complaint());
    }
    return skipped(
        theme_.library == Library::hip ? Reason::headers_unusable : Reason::option_absent,
        "the compiler cannot use the library's header on the device: " + on_library_->complaint());
  }

  [[nodiscard]] Scale scale() const {
    return setup_.device().simulated ? simulated_scale : hardware_scale;
  }

  // Each of so many programs may hang within the deadline of one case.
  [[nodiscard]] Executor executor(unsigned hangs) {
    const auto seconds = static_cast<unsigned>(std::ceil(setup_.options.deadline_seconds / hangs));
    const bool stops_at_fault = !setup_.may_run_again(failed(FailureKind::crash, {}));
    return {compiler_,
            dialect_,
            {setup_.device().index, seconds, scale(), setup_.options.seed, 0},
            stops_at_fault ? &has_faulted_ : nullptr};
  }

  [[nodiscard]] std::map<std::uint64_t, Finding> examine(Numbers numbers) {
    std::erase_if(numbers, [&](std::uint64_t number) { return obstacle_to(number).has_value(); });
    std::vector<Program> programs;
    for (const std::uint64_t number : numbers) programs.push_back(program(number));
    const std::vector<Outcome> outcomes = executor(hangs_in_a_batch).run_with_controls(programs);
    has_faulted_ = false;  // such a program ends the process, when its case has its turn

    std::map<std::uint64_t, Finding> findings;
    std::map<FailureKind, std::vector<Finding*>> to_explain;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      Finding& finding = findings[numbers[i]] = {programs[i], outcomes[i]};
      if (outcomes[i].status == Outcome::Status::fail && !dialect_.release.cuda &&
          setup_.may_run_again(outcomes[i])) {
        to_explain[outcomes[i].kind].push_back(&finding);
      }
    }
    for (const auto& [kind, failures] : to_explain) explain(failures, repairs_for(kind));
    return findings;
  }

  // Trouble here must not cost the batch its other results.
  void explain(const std::vector<Finding*>& failures, Repairs repairs) {
    std::vector<Program> programs;
    programs.reserve(failures.size());
    for (const Finding* failure : failures) programs.push_back(failure->program);
    try {
      const auto futile = executor(hangs_in_a_batch).count_futile(programs, repairs);
      for (std::size_t i = 0; i < futile.size(); ++i) failures[i]->explain(futile[i]);
    } catch (const MachineError& error) {
      for (Finding* failure : failures) {
        failure->outcome = errored(concat(
            error.what(), "\nso this may or may not be a known bug: ", failure->outcome.message));
      }
    }
  }

  // The futile repairs stay, or the program might shrink into one that they would cure.
  [[nodiscard]] Trial trial_for(const Finding& finding) {
    using Clock = std::chrono::steady_clock;
    return [this, finding, start = Clock::now()](const std::vector<Program>& programs) {
      constexpr unsigned hangs = 40;
      const std::chrono::duration<double> spent = Clock::now() - start;
      const double deadline = setup_.options.deadline_seconds;
      std::vector<Outcome> outcomes;
      if (has_faulted_ || (deadline != 0 && spent.count() > deadline / 3)) return outcomes;
      if (finding.outcome.kind != FailureKind::compiler_crash) {
        return executor(hangs).run_again(programs, finding.futile);
      }
      for (const Program& program : programs)
        outcomes.push_back(executor(1).compile_alone(program));
      return outcomes;
    };
  }

  // What a repair explains is mostly a known issue, and so is shrunk only on request.
  Outcome with_cause(Finding finding, const Parameters& name) {
    // A second bug can make the IR invalid. Shrinking takes that one out, if it is not the cause.
    if (!finding.is_repairable) {
      finding.program =
          shrink({finding.program, finding.outcome}, dialect_, trial_for(finding)).program;
      finding.explain(executor(hangs_in_a_batch)
                          .count_futile({finding.program}, repairs_for(finding.outcome.kind))[0]);
    }
    const bool is_explained = !finding.explanation.empty();
    const bool shrinks =
        !is_explained || setup_.options.only_case || !setup_.options.reproducer_directory.empty();
    Failure cause{finding.program, finding.outcome};
    if (shrinks) cause = causes_.cause_of(cause, dialect_, trial_for(finding));
    const std::string traits = traits_of(cause.program);

    Outcome outcome = finding.outcome;
    outcome.explanation = is_explained ? std::string(finding.explanation) : traits;
    if (shrinks && is_explained) outcome.message += "\nshrunk to: " + traits;
    outcome.traits = traits;
    outcome.shrunk = with_choices(name, cause.program);
    outcome.reproducer = [cause, this] {
      return reproducer_of(cause, dialect_, setup_.device(), setup_.options.seed);
    };
    return outcome;
  }

  const Setup& setup_;
  Theme theme_;
  Compiler compiler_;
  Numbers numbers_;
  Dialect dialect_;
  std::map<std::uint64_t, Program> programs_;
  std::map<std::uint64_t, Finding> findings_;  // of the last batch
  Causes causes_;
  std::optional<Finished> on_library_;
  bool has_faulted_ = false;  // on hardware
};

}  // namespace

CaseLister lister_of(const Theme& theme, Counts counts) {
  return [=](const Setup& setup) -> std::vector<Case> {
    if (const std::optional<Outcome> skip = without_compiler(setup)) {
      return {settled_case(Parameters().add(number_key, "every"), *skip)};
    }
    return std::make_shared<Campaign>(setup, theme,
                                      for_library(compiler_for_device(setup), theme.library),
                                      numbers_for(setup, theme, counts))
        ->cases();
  };
}

}  // namespace cts::programs

#include "audit_cases.hpp"

#include <map>

#include "batch.hpp"
#include "cts/compiler/kernel_modules.hpp"
#include "cts/compiler/kernel_symbols.hpp"
#include "cts/reproducer/reproducer.hpp"
#include "cts/runner/main.hpp"
#include "cts/text.hpp"
#include "cts/words.hpp"
#include "topics/programs/idioms/idioms.hpp"
#include "topics/programs/selection.hpp"

namespace cts::programs {
namespace {

constexpr std::size_t programs_in_a_batch = 60;

// A test's programs on one target. They are audited in batches, when a batch's first case asks.
class ProgramAudit {
 public:
  ProgramAudit(const Theme& theme, Compiler compiler, Numbers numbers)
      : theme_(theme),
        compiler_(std::move(compiler)),
        numbers_(std::move(numbers)),
        dialect_(dialect_of(compiler_, theme.library)) {
    for (const std::uint64_t number : numbers_) {
      programs_.push_back(draw(theme.kind, number, dialect_, pins_of(theme, number)));
    }
  }

  static void add_cases(const std::shared_ptr<ProgramAudit>& self, std::vector<Case>& cases) {
    const Compiler& compiler = self->compiler_;
    const Needs needs{
        .toolchain = std::make_shared<Toolchain>(compiler.toolchain_with(compiler.flags)),
        .runs_once = true};
    for (std::size_t i = 0; i < self->numbers_.size(); ++i) {
      Parameters name = name_of_program(self->numbers_[i]);
      name.add("target", compiler.toolchain.architectures.front());
      cases.push_back(
          {name, needs, [self, i](cts::Context&, Seed) { return self->outcome_at(i); }});
    }
  }

 private:
  [[nodiscard]] std::optional<Outcome> obstacle_at(std::size_t position) const {
    return without_pins(programs_[position], pins_of(theme_, numbers_[position]));
  }

  [[nodiscard]] std::string source_at(std::size_t position, std::size_t index) const {
    return source_of({programs_[position], index}, dialect_, simulated_scale);
  }

  Outcome outcome_at(std::size_t position) {
    if (const std::optional<Outcome> skip = obstacle_at(position)) return *skip;
    if (!outcomes_.contains(position)) audit_from(position);
    Outcome outcome = outcomes_.at(position);
    outcome.reproducer = [this, position, outcome] { return reproducer_at(position, outcome); };
    return outcome;
  }

  void audit_from(std::size_t first) {
    std::vector<std::size_t> batch;
    for (std::size_t i = first; i < programs_.size() && batch.size() < programs_in_a_batch; ++i) {
      if (!obstacle_at(i)) batch.push_back(i);
    }
    const auto source = [&](Members members) {
      std::string text = prelude(dialect_);
      for (const std::size_t member : members) text += source_at(batch[member], member);
      return DeviceSource{text, compiler_.flags, dialect_.headers()};
    };
    const auto symbol = [](std::size_t member) { return Variant{{}, member}.prefix(); };
    const std::vector<Outcome> found = audit_together(compiler_, {batch.size(), source, symbol});
    outcomes_.clear();
    for (std::size_t i = 0; i < batch.size(); ++i) outcomes_[batch[i]] = found[i];
  }

  [[nodiscard]] Reproducer reproducer_at(std::size_t position, const Outcome& failure) const {
    if (failure.rules.empty()) return no_reproducer("there is no code to show");
    const std::string kernel = source_at(position, 0);
    return {.shows = Reproducer::Shows::in_output,
            .source = concat(what_is_used(prelude(dialect_), kernel), '\n', kernel),
            .expected = "machine code that keeps the memory model's rules",
            .observed = std::string(split(failure.message, "\n").at(1)),
            .needs_headers = dialect_.headers() != Headers::none,
            .asks_suite = true};
  }

  Theme theme_;
  Compiler compiler_;
  Numbers numbers_;
  Dialect dialect_;
  std::vector<Program> programs_;
  std::map<std::size_t, Outcome> outcomes_;  // of the last batch
};

void add_idioms(const Compiler& compiler, const Idioms& idioms, const Options& options,
                std::vector<Case>& cases) {
  struct Work {
    std::vector<KernelId> kernels;
    std::vector<Outcome> outcomes;
  };
  const auto work = std::make_shared<Work>();
  const auto outcome_at = [&compiler, work](std::size_t position) {
    const auto source = [&](Members members) {
      std::vector<KernelId> ids;
      for (const std::size_t member : members) ids.push_back(work->kernels[member]);
      return source_of_kernels(compiler, ids, data_directory());
    };
    const auto symbol = [&](std::size_t member) { return mark_of(work->kernels[member].key); };
    if (work->outcomes.empty())
      work->outcomes = audit_together(compiler, {work->kernels.size(), source, symbol});
    return work->outcomes[position];
  };
  const Needs needs{.toolchain =
                        std::make_shared<Toolchain>(compiler.toolchain_with(compiler.flags))};
  for (const auto& [idiom, name] : idioms) {
    for (const bool is_looped : {false, true}) {
      Parameters parameters;
      parameters.add("idiom", name).add_switch("looped", is_looped);
      parameters.add("target", compiler.toolchain.architectures.front());
      if ((is_looped && !is_barrier(idiom)) || !options.selects_case(parameters.name())) continue;
      cases.push_back(
          {parameters, needs, [outcome_at, position = work->kernels.size()](cts::Context&, Seed) {
             return outcome_at(position);
           }});
      work->kernels.push_back(kernel_of(idiom, is_looped));
    }
  }
}

CaseLister for_each_target(
    const std::function<void(const Setup&, const std::string&, std::vector<Case>&)>& add) {
  return [=](const Setup& setup) {
    std::vector<Case> cases;
    for (const std::string& target : targets_to_compile_for(setup)) {
      if (const std::optional<Outcome> skip = obstacle_to_audit(setup, target)) {
        cases.push_back(
            settled_case(Parameters().add("kernel", "every").add("target", target), *skip));
      } else {
        add(setup, target, cases);
      }
    }
    return cases;
  };
}

}  // namespace

CaseLister audit_lister_of(const Theme& theme, Counts counts) {
  return for_each_target(
      [=](const Setup& setup, const std::string& target, std::vector<Case>& cases) {
        const auto audit = std::make_shared<ProgramAudit>(
            theme, for_library(compiler_for(setup, target), theme.library),
            numbers_for(setup, theme, counts));
        ProgramAudit::add_cases(audit, cases);
      });
}

CaseLister audit_lister_of(const Idioms& idioms) {
  return for_each_target(
      [=](const Setup& setup, const std::string& target, std::vector<Case>& cases) {
        add_idioms(compiler_for(setup, target), idioms, setup.options, cases);
      });
}

}  // namespace cts::programs

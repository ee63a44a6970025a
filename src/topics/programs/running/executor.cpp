#include "executor.hpp"

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <iostream>
#include <numeric>

#include "cts/compiler/narrow.hpp"
#include "cts/errors.hpp"
#include "cts/text.hpp"
#include "cts/words.hpp"

namespace cts::programs {
namespace {

// A race has to show again and again while it is explained and shrunk.
constexpr unsigned second_effort = 3;

std::string launcher_path() {
  return std::filesystem::read_symlink("/proc/self/exe").replace_filename(CTS_LAUNCHER);
}

template <class Plain>
Text bytes_of(const Plain& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

Outcome parsed(Text line) {
  std::istringstream words{std::string(line.substr(outcome_word.size()))};
  int status = 0;
  int kind = 0;
  int reason = 0;
  Outcome outcome;
  words >> status >> kind >> reason >> outcome.operations >> std::ws;
  std::getline(words, outcome.message);
  outcome.status = Outcome::Status{status};
  outcome.kind = FailureKind{kind};
  outcome.reason = Reason{reason};
  return outcome;
}

Outcome of_death(const Finished& launcher) {
  constexpr std::size_t most_bytes = 600;
  if (launcher.status == signalled + SIGKILL) return errored("the process that ran it was killed");
  const Text errors = launcher.errors;
  return failed(
      FailureKind::crash,
      concat("the kernel ended its process with status ", launcher.status, ":\n",
             trimmed(errors.substr(errors.size() - std::min(errors.size(), most_bytes)))));
}

Outcome of_compiler(const Finished& compiler, std::size_t programs) {
  const std::string what = concat(programs == 1 ? "it" : concat(programs, " programs together"),
                                  ":\n", compiler.complaint());
  return compiler.crashed()
             ? failed(FailureKind::compiler_crash, "the compiler crashed on " + what)
             : failed(FailureKind::unexpected_diagnostic, "the compiler gave up on " + what);
}

}  // namespace

std::string Executor::file_of(const Variants& variants) const {
  std::string text = prelude(dialect_);
  for (const Variant& variant : variants) text += source_of(variant, dialect_, request_.scale);
  return text;
}

Finished Executor::assembly(const std::string& file, Repairs made) {
  return stages_.assembly({file, compiler_.flags, dialect_.headers()}, made);
}

std::vector<Outcome> Executor::launch(const std::string& image, const Variants& variants,
                                      unsigned effort) const {
  std::vector<Outcome> outcomes;
  while (outcomes.size() < variants.size()) {
    if (has_faulted_ != nullptr && *has_faulted_) {
      outcomes.resize(variants.size(),
                      errored("it was not launched, because another program had faulted the GPU"));
      break;
    }
    Request request = request_;
    request.scale.launches *= effort;
    request.variants = variants.size() - outcomes.size();
    std::string input(bytes_of(request));
    for (const Variant& variant : std::span(variants).last(request.variants)) {
      input += bytes_of(variant);
    }
    const Finished result = run_process({launcher_path()}, input + image, Child::gpu_program);
    const Words lines = split(result.output, "\n");
    if (!has(lines, ready_line)) {
      throw MachineError(concat(launcher_path(), " did not start (status ", result.status, ") ",
                                trimmed(result.errors)));
    }
    for (const Text line : lines) {
      if (line.starts_with(outcome_word)) outcomes.push_back(parsed(line));
    }
    if (result.status == 0) {
      std::cerr << result.errors;  // such as what hipsim --explain found
    } else if (outcomes.size() < variants.size()) {
      outcomes.push_back(of_death(result));
    }
    if (has_faulted_ != nullptr) *has_faulted_ = std::ranges::any_of(outcomes, is_fault);
  }
  return outcomes;
}

std::vector<Outcome> Executor::run(const std::vector<Program>& programs, bool with_controls,
                                   Repairs repairs, unsigned effort) {
  const auto variants_of = [&](Members members) {
    Variants variants;
    for (const std::size_t i : members) {
      variants.push_back({programs[i], i});
      if (with_controls && info(programs[i].kind).has_control) {
        variants.push_back({programs[i], i, true});
      }
    }
    return variants;
  };
  const auto compile = [&](Members members) {
    const std::string file = file_of(variants_of(members));
    return repairs.empty() ? compiler_.code_object(file, compiler_.flags, dialect_.headers())
                           : stages_.assembled(assembly(file, repairs));
  };
  std::vector<Outcome> outcomes(programs.size());
  const auto settle = [&](Members members, const Finished& compiled) {
    if (compiled.status != 0) {
      for (const std::size_t i : members) outcomes[i] = of_compiler(compiled, members.size());
      return;
    }
    const Variants variants = variants_of(members);
    const std::vector<Outcome> found = launch(compiled.output, variants, effort);
    for (std::size_t i = 0; i < variants.size(); ++i) {
      Outcome& outcome = outcomes[variants[i].index];
      if (!variants[i].is_control) {
        outcome = found[i];
      } else if (has_faulted_ != nullptr && is_fault(found[i])) {
        outcome = found[i];
        outcome.message = "in its control, " + outcome.message;
      } else if (outcome.status == Outcome::Status::pass &&
                 (found[i].status != Outcome::Status::fail ||
                  found[i].kind != FailureKind::forbidden_outcome)) {
        outcome = passed(outcome.operations, Reason::unconfirmed,
                         "unconfirmed: the control, with weaker synchronization, passed too");
      }
    }
  };
  const auto symbol = [&](std::size_t i) { return Variant{programs[i], i}.prefix(); };
  std::vector<std::size_t> all(programs.size());
  std::iota(all.begin(), all.end(), 0);
  // Each group that compiles starts a process of the runtime, which takes longer than compiling.
  if (!all.empty()) narrow(all, compile(all), {symbol, compile, settle, all.size()});
  stages_.forget();
  return outcomes;
}

std::vector<Outcome> Executor::run_with_controls(const std::vector<Program>& programs) {
  return run(programs, true, {}, 1);
}

std::vector<Outcome> Executor::run_again(const std::vector<Program>& programs, Repairs repairs) {
  return run(programs, false, repairs, second_effort);
}

Outcome Executor::compile_alone(const Program& program) const {
  const Finished compiled =
      compiler_.run(compiler_.command(compiler_.flags, dialect_.headers()), file_of({{program}}));
  return compiled.status == 0 ? passed() : of_compiler(compiled, 1);
}

Finished Executor::compile_library() const {
  const std::string kernel = dialect_.library == Library::atomic_ref
                                 ? "KERNEL use(int* cell) { std::atomic_ref(*cell).store(1); }"
                                 : "KERNEL use(int* cell) { *cell = blockDim.x; }";
  return compiler_.run(compiler_.command(compiler_.flags, dialect_.headers()),
                       prelude(dialect_) + kernel);
}

std::vector<std::optional<std::size_t>> Executor::count_futile(const std::vector<Program>& programs,
                                                               Repairs repairs) {
  std::vector<std::optional<std::size_t>> futile(programs.size(), repairs.size());
  Variants failing;
  for (std::size_t i = 0; i < programs.size(); ++i) failing.push_back({programs[i], i});
  if (!repairs.empty() && assembly(file_of(failing), {}).status != 0) {
    std::erase_if(failing, [&](const Variant& variant) {
      if (assembly(file_of({variant}), {}).status != 0) futile[variant.index].reset();
      return !futile[variant.index];
    });
  }
  const std::string file = file_of(failing);
  for (std::size_t made = 0; made < repairs.size() && !failing.empty(); ++made) {
    const Finished before = assembly(file, repairs.first(made));
    const Finished after = assembly(file, repairs.first(made + 1));
    Variants changed = failing;
    std::erase_if(changed, [&](const Variant& variant) {
      return code_of(before.output, variant.prefix()) == code_of(after.output, variant.prefix());
    });
    if (changed.empty()) continue;
    const Finished image = stages_.assembled(after);
    if (image.status != 0) continue;
    const std::vector<Outcome> outcomes = launch(image.output, changed, second_effort);
    for (std::size_t i = 0; i < changed.size(); ++i) {
      // A program that no longer faults may go on to meet another bug.
      const FailureKind kind = outcomes[i].kind;
      const bool got_further =
          repairs.data() == repairs_for(FailureKind::crash).data() &&
          (kind == FailureKind::forbidden_outcome || kind == FailureKind::wrong_final ||
           kind == FailureKind::wrong_return);
      if (outcomes[i].status != Outcome::Status::pass && !got_further) continue;
      futile[changed[i].index] = made;
      std::erase_if(failing, [&](const Variant& one) { return one.index == changed[i].index; });
    }
  }
  stages_.forget();
  return futile;
}

}  // namespace cts::programs

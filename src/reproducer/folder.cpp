#include "folder.hpp"

#include <fstream>

#include "cts/commands.hpp"
#include "cts/known_bugs/issue.hpp"
#include "cts/text.hpp"
#include "script.hpp"
#include "source.hpp"

namespace cts {
namespace {

namespace fs = std::filesystem;

constexpr int seconds_for_a_step = 300;

constexpr const char* style =
    "-style={BasedOnStyle: Google, ColumnLimit: 100, SortIncludes: false, ReflowComments: false}";

Reproducer ask_topic(const Outcome& outcome) {
  if (!outcome.reproducer)
    return no_reproducer("the suite writes none for this kind of failure; use the replay command");
  try {
    return outcome.reproducer();
  } catch (const std::runtime_error& error) {
    return no_reproducer(error.what());
  }
}

// The title of a report of wrong code.
std::string what_goes_wrong(const CaseResult& failure) {
  const std::string* const function = failure.parameters.find("function");
  const std::string* const type = failure.parameters.find("type");
  const std::string subject =
      function == nullptr ? failure.test : *function + (type == nullptr ? "" : " on " + *type);
  const FailureKind kind = failure.outcome.kind;
  if (kind == FailureKind::wrong_final || kind == FailureKind::wrong_return) {
    return subject + " gives wrong values";
  }
  return concat(subject, " goes wrong (", name_of(kind), ')');
}

class Folder {
 public:
  Folder(fs::path path, const CaseResult& failure, const Setup& setup)
      : path_(std::move(path)),
        failure_(failure),
        setup_(setup),
        used_(failure.own_toolchain.value_or(setup.toolchain)) {
    if (!failure.own_toolchain && setup.device_if_present) {
      used_.architectures = {setup.device().architecture};
    }
  }

  // Another process of the run may have come upon the same cause.
  [[nodiscard]] bool is_done() const {
    return contains(concat(std::ifstream(path_ / "issue.md").rdbuf()), toolchain_text()) &&
           try_script().status == 1;
  }

  [[nodiscard]] Attempt from_topic(Reproducer reproducer) const {
    clear();
    // A check's text belongs to the source as the topic gave it.
    const std::string whole = reproducer.source;
    if (reproducer.check.empty() || reproducer.shows != Reproducer::Shows::in_output) {
      reproducer.source = without_dead_parts(whole);
    }
    Finished tried = write_and_try(reproducer);
    if (tried.status != 1 && reproducer.source != whole) {
      reproducer.source = whole;
      tried = write_and_try(reproducer);
    }
    if (tried.status == 1) return report(specimen_of(reproducer), reproducer, tried.output);
    if (tried.status != 0)
      return said("not-checked", "it could not be built or run; see its repro.log");
    return said("does-not-reproduce",
                reproducer.is_race && reproducer.shows == Reproducer::Shows::when_run
                    ? "the race did not show again"
                    : "it does not reproduce");
  }

  // Nothing unless the compiler can be shown to be at fault.
  [[nodiscard]] std::optional<Attempt> from_real_kernel(Specimen kernel) const {
    const Finished ir = kernel.compiler.compile(kernel.source, kernel.input, {"-w", "-emit-llvm"});
    if (ir.status != 0) return std::nullopt;
    DeviceCompiler back_end = kernel.compiler;
    std::erase_if(back_end.flags, [](const std::string& flag) {
      return flag.starts_with("-I") || flag.starts_with("-D") || finds_rocm(flag);
    });
    const FailureKind kind = failure_.outcome.kind;
    std::optional<Specimen> alone;
    if (kind == FailureKind::compiler_crash) alone = Specimen{back_end, ir.output, Input::ir};
    if (kind == FailureKind::forbidden_outcome) alone = with_lost_order(back_end, ir.output);
    const Reproducer about{.expected = kind == FailureKind::compiler_crash
                                           ? "this compiles"
                                           : "what the memory model allows",
                           .observed = failure_.outcome.message};
    const Folder trial(path_ / "trial", failure_, setup_);
    write_text(trial.path_ / (alone ? smallest_ir_file : "kernel.ll"),
               alone ? alone->source : ir.output);
    trial.write_script(alone ? script_for_ir(*alone) : script_for_replay(failure_, setup_));
    const bool blames_compiler =
        trial.try_script().status == 1 &&
        (alone || trial.try_script({"-mllvm", "-opt-bisect-limit=0"}).status == 0);
    fs::remove_all(trial.path_);
    if (!blames_compiler) return std::nullopt;

    clear();
    write_text(path_ / "kernel.ll", ir.output);
    write_script(alone ? script_for_ir(*alone) : script_for_replay(failure_, setup_));
    kernel.shows = [this](const Command& more) { return try_script(more).status == 1; };
    const Attempt attempt = report(alone.value_or(kernel), about, {});
    return keep_log(try_script()).status == 1
               ? attempt
               : said("not-checked", "it could not be confirmed; see its repro.log");
  }

 private:
  [[nodiscard]] Attempt said(std::string_view status, const std::string& text) const {
    return {status, concat("reproducer ", path_.string(), ": ", text)};
  }

  [[nodiscard]] std::string toolchain_text() const {
    return concat(used_.compiler_vendor, ' ', used_.compiler_version,
                  used_.hip_version.empty() ? "" : " and HIP " + used_.hip_version, ", for ",
                  used_.architectures.front());
  }

  void clear() const {
    for (const std::string_view name : Words{"repro.hip", "repro.ll", "repro.s", "kernel.ll",
                                             smallest_ir_file, "issue.md", "witness.hip"}) {
      std::error_code shows_on_writing;
      fs::remove(path_ / name, shows_on_writing);
    }
  }

  [[nodiscard]] std::string formatted(const std::string& source) const {
    const Finished found = run_process({used_.compiler_path, "-print-prog-name=clang-format"}, "",
                                       Child::tool, seconds_for_a_step);
    const Finished done = run_process({std::string(trimmed(found.output)), style}, source);
    return done.status == 0 ? done.output : source;
  }

  void write_script(const std::string& text) const {
    write_text(path_ / "run.sh", text);
    std::error_code harmless;
    fs::permissions(path_ / "run.sh",
                    fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                    fs::perm_options::add, harmless);
  }

  // With flags, it leaves the folder's files alone. What the suite judges must not pass for what
  // the reproducer shows.
  [[nodiscard]] Finished try_script(const Command& flags = {}) const {
    const fs::path out = flags.empty() ? path_ : path_ / "bisecting";
    Finished finished = run_process(
        with({"/usr/bin/env", "-u", "LAUNCHER", "-u", "CTS_REPRODUCER", "-u", "CTS_RECORD_DIR",
              "OUT=" + out.string(), "STANDALONE=1", "timeout", std::to_string(seconds_for_a_step),
              "sh", path_ / "run.sh", used_.compiler_path},
             flags),
        "");
    std::error_code harmless;
    fs::remove_all(flags.empty() ? path_ / "repro" : out, harmless);
    return finished;
  }

  [[nodiscard]] Finished keep_log(Finished finished) const {
    write_text(path_ / "repro.log", finished.errors + finished.output);
    return finished;
  }

  [[nodiscard]] Finished write_and_try(const Reproducer& reproducer) const {
    write_text(path_ / "repro.hip", formatted(source_file(reproducer, failure_, used_)));
    write_script(script_file(reproducer, failure_, used_, setup_.options));
    return keep_log(try_script());
  }

  [[nodiscard]] Specimen specimen_of(const Reproducer& reproducer) const {
    const bool has_headers = reproducer.needs_headers || launches_on_cuda(reproducer);
    Specimen specimen{
        {used_.compiler_path, with(flags_of(used_), reproducer.flags), used_.architectures.front()},
        concat(std::ifstream(path_ / "repro.hip").rdbuf()),
        has_headers ? Input::source_with_headers : Input::source,
        reproducer.is_wrong_with};
    const Command any_memory = {"-fatomic-fine-grained-memory", "-fatomic-remote-memory"};
    if (reproducer.any_memory &&
        specimen.compiler.compile("", Input::source, any_memory).status == 0) {
      specimen.compiler.flags = with(specimen.compiler.flags, any_memory);
    }
    if (reproducer.shows == Reproducer::Shows::when_run) {
      specimen.shows = [this](const Command& more) { return try_script(more).status == 1; };
    }
    return specimen;
  }

  [[nodiscard]] Attempt report(const Specimen& specimen, const Reproducer& about,
                               const std::string& output) const {
    const Diagnosis diagnosis = diagnose(specimen, path_);
    const Bug* const bug = failure_.bug;
    const std::string what = !diagnosis.crash.empty() ? "The compiler crashes"
                             : !specimen.lost.empty() ? "An atomic loses its " + specimen.lost
                                                      : what_goes_wrong(failure_);
    const bool was_run = about.shows == Reproducer::Shows::when_run && about.device != nullptr;
    const std::optional<Device>& device = setup_.device_if_present;
    const Issue issue{
        .title = bug != nullptr ? bug->summary.substr(0, bug->summary.rfind('.'))
                                : what + (diagnosis.pass.empty() ? "" : " in " + diagnosis.pass),
        .description = concat(
            "hip-atomics-cts found this",
            !device || (!was_run && failure_.own_toolchain) || !diagnosis.crash.empty() ? ""
            : device->simulated ? " on its simulator, and not on a GPU"
                                : " on " + device->name,
            ".\n\n",
            code_block("", concat("Test:     ", failure_.test, "\nCase:     ", failure_.name,
                                  "\nExpected: ", about.expected, "\nObserved: ", about.observed)),
            bug == nullptr ? ""
                           : concat("\nThe suite knows it as ", bug->name,
                                    ". Public report: ", bug->report, '\n')),
        .output = was_run ? output : "",
        .toolchain = toolchain_text()};
    write_text(path_ / "issue.md", issue_text(issue, specimen, diagnosis));
    Specimen kernel = specimen;
    kernel.source = kernel.source.substr(0, kernel.source.find(trimmed(host_part)));
    write_text(path_ / "witness.hip", draft_witness(kernel, diagnosis));
    return said("reproduces",
                diagnosis.pass.empty()
                    ? "it reproduces"
                    : "it reproduces; the first pass that goes wrong is " + diagnosis.pass);
  }

  fs::path path_;
  const CaseResult& failure_;
  const Setup& setup_;
  Toolchain used_;
};

}  // namespace

Attempt fill_folder(const fs::path& folder, const CaseResult& failure, const Setup& setup,
                    RealKernel real_kernel) try {
  const Folder files(folder, failure, setup);
  if (files.is_done())
    return {"reproduces", concat("reproducer ", folder.string(), ": it reproduces")};
  const Reproducer reproducer = ask_topic(failure.outcome);
  Attempt attempt = reproducer.obstacle.empty()
                        ? files.from_topic(reproducer)
                        : Attempt{.line = concat("no reproducer for ", folder.filename().string(),
                                                 ": ", reproducer.obstacle)};
  if (attempt.status == "reproduces" || !failure.kernel) return attempt;
  const std::optional<Specimen> kernel = real_kernel(setup, *failure.kernel);
  return kernel ? files.from_real_kernel(*kernel).value_or(attempt) : attempt;
} catch (const MachineError& error) {
  return {"not-checked", concat("reproducer ", folder.string(), ": ", error.what())};
}

}  // namespace cts

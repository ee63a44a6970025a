// The program behind scripts/known-bugs. The build also asks it which bugs its compiler has.
//
// usage: hip-atomics-cts-bugs DIR describe
//        hip-atomics-cts-bugs DIR judge|needed|worked-around COMPILER TARGETS FLAG...
//        hip-atomics-cts-bugs DIR has NAME COMPILER TARGETS FLAG...
//        hip-atomics-cts-bugs DIR report FOLDER NAME COMPILER TARGETS FLAG...
//
// DIR holds known_bugs/ and kernels/. TARGETS have commas between them, and "own" gives each
// witness the first of its targets that the compiler knows. "needed" adds the flags that a witness
// needs, and "worked-around" those of its workaround too. Each line of output is a bug, with tabs
// between its fields.
#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>

#include "cts/commands.hpp"
#include "cts/errors.hpp"
#include "cts/known_bugs/issue.hpp"
#include "cts/parallel.hpp"
#include "cts/text.hpp"
#include "cts/words.hpp"

namespace cts {
namespace {

namespace fs = std::filesystem;

std::vector<Bug> bugs_in(const fs::path& directory) {
  std::vector<fs::path> paths = {directory / "known_bugs/prelude.hpp",
                                 directory / "kernels/common/hip_scopes.hpp",
                                 directory / "kernels/common/hip_builtins.hpp"};
  for (const fs::path& path : fs::directory_iterator(directory / "known_bugs")) {
    if (path.extension() == ".hip") paths.push_back(path);
  }
  std::map<std::string, std::string> texts;
  std::vector<EmbeddedFile> files;
  for (const fs::path& path : paths) {
    const std::ifstream file(path);
    if (!file) throw BadInput("cannot read " + path.string());
    const auto& [name, text] = *texts.emplace(path.filename(), concat(file.rdbuf())).first;
    files.push_back({name, text});
  }
  return read_bugs(files);
}

void add_words(Command& flags, std::string_view words) {
  for (const std::string_view word : split(words, " ")) flags.emplace_back(word);
}

// The compiler and flags of the command line, for each target that a witness asks for.
class Compilers {
 public:
  explicit Compilers(std::span<const std::string> words)
      : given_{words[0], {words.begin() + 2, words.end()}, {}}, targets_(split(words[1], ",")) {}

  // None if the compiler has no target on which the bug can show. Throws BadInput.
  std::vector<DeviceCompiler> for_bug(const Bug& bug) {
    std::vector<DeviceCompiler> compilers;
    for (const std::string_view target : is_own() ? split(bug.targets, " ") : targets_) {
      if (target.find_first_of("*?") != target.npos) continue;
      const DeviceCompiler compiler = on(target);
      const std::string& complaint = complaint_of(compiler);
      if (complaint.empty() && is_own()) return {compiler};
      // Every clang with HIP has gfx90a, so the flags are to blame for that one.
      if (!complaint.empty() && (!is_own() || target == "gfx90a")) {
        throw BadInput(concat(compiler.path, " cannot compile for ", target, ": ", complaint));
      }
      if (complaint.empty()) compilers.push_back(compiler);
    }
    return compilers;
  }

 private:
  [[nodiscard]] bool is_own() const { return targets_ == Words{"own"}; }

  [[nodiscard]] DeviceCompiler on(std::string_view target) const {
    DeviceCompiler compiler = given_;
    compiler.target = target;
    if (is_own() && compiler.is_cuda()) {
      std::erase_if(compiler.flags, [](const auto& flag) { return !flag.starts_with("-O"); });
    }
    return compiler;
  }

  const std::string& complaint_of(const DeviceCompiler& compiler) {
    if (!complaints_.contains(compiler.target)) {
      const Finished empty =
          compiler.compile("__attribute__((global)) void empty() {}", Input::source);
      complaints_[compiler.target] = empty.status == 0 || empty.crashed() ? "" : empty.complaint();
    }
    return complaints_[compiler.target];
  }

  DeviceCompiler given_;
  Words targets_;
  std::map<std::string, std::string> complaints_;
};

void describe(const std::vector<Bug>& bugs) {
  for (const Bug& bug : bugs) {
    std::cout << bug.name;
    for (const std::string& field :
         {bug.summary, bug.trigger, bug.workaround, bug.report, bug.seen_in, bug.fixed_in,
          bug.targets, bug.needs, bug.audit}) {
      std::cout << '\t' << field;
    }
    std::cout << '\n';
  }
}

void judge(const std::vector<Bug>& bugs, std::string_view mode, Compilers compilers) {
  struct Job {
    const Bug& bug;
    DeviceCompiler compiler;
    Finding finding = {};
  };
  std::vector<Job> jobs;
  for (const Bug& bug : bugs) {
    if (mode == "worked-around" && bug.tried_with.empty()) continue;
    for (DeviceCompiler& compiler : compilers.for_bug(bug)) {
      if (mode != "judge") add_words(compiler.flags, bug.needs);
      if (mode == "worked-around") add_words(compiler.flags, bug.tried_with);
      jobs.push_back({bug, compiler});
    }
  }
  in_parallel(jobs.size(), cores(), [&](std::size_t i) {
    Job& job = jobs[jobs.size() - 1 - i];               // HIP's bugs come last, and take longest
    job.compiler.run = Invoker(seconds_for_a_witness);  // so that one hang stops no other
    try {
      job.finding = look_for(job.bug, job.compiler);
    } catch (const MissedDeadline&) {
      job.finding = {Presence::unknown, "the compiler hangs on its witness"};
    }
  });
  for (const auto& [bug, compiler, finding] : jobs) {
    std::cout << row_of(bug, compiler.target, finding);
  }
}

// With only the definitions that it uses, so that it compiles by itself and reads well.
std::string standalone_source(const Bug& bug) {
  std::string text;
  for (const std::string_view line : split(bug.prelude, "\n")) {
    const bool is_qualifier = line.starts_with("#define ") && contains(line, "__attribute__");
    if (is_qualifier && contains(bug.code, between(line, " ", " "))) text += concat(line, '\n');
  }
  return concat(text, text.empty() ? "" : "\n", bug.code);
}

Bug bug_named(const std::string& name, const std::vector<Bug>& bugs) {
  const auto bug = std::ranges::find(bugs, name, &Bug::name);
  if (bug == bugs.end()) throw BadInput("there is no bug named '" + name + "'");
  return *bug;
}

void report(const Bug& bug, const fs::path& folder, Compilers compilers) {
  for (DeviceCompiler& compiler : compilers.for_bug(bug)) {
    add_words(compiler.flags, bug.needs);
    Specimen specimen{compiler, standalone_source(bug), input_of(bug)};
    specimen.shows = [&](const Command& more) {
      DeviceCompiler changed = compiler;
      changed.flags = with(changed.flags, more);
      return look_for(bug, changed).presence == Presence::present;
    };
    if (!specimen.shows({})) continue;
    add_words(specimen.workaround, bug.tried_with);
    const std::string banner = compiler.run({compiler.path, "--version"}).output;
    const Issue issue{
        .title = bug.summary.substr(0, bug.summary.rfind('.')),
        .description = concat("**Trigger:** ", bug.trigger, "\n\n**What goes wrong:** ",
                              bug.evidence, "\n\n**Workaround:** ", bug.workaround,
                              "\n\n**Releases that have it:** ", bug.seen_in, ".\n"),
        .toolchain = concat(banner.substr(0, banner.find('\n')), ", for ", compiler.target)};
    write_text(folder / "repro.hip", specimen.source);
    return write_text(folder / "issue.md", issue_text(issue, specimen, diagnose(specimen, folder)));
  }
  throw BadInput("this compiler does not have " + bug.name + ": its witness does not show the bug");
}

void run(std::span<const std::string> words) {
  const std::string mode = words.size() > 1 ? words[1] : "";
  if (mode == "describe") return describe(bugs_in(words[0]));
  if (mode == "report" && words.size() > 5) {
    return report(bug_named(words[3], bugs_in(words[0])), words[2], Compilers(words.subspan(4)));
  }
  if (mode == "has" && words.size() > 4) {
    return judge({bug_named(words[2], bugs_in(words[0]))}, "needed", Compilers(words.subspan(3)));
  }
  if (!has({"judge", "needed", "worked-around"}, mode) || words.size() < 4) {
    throw BadInput("this program is for scripts/known-bugs");
  }
  judge(bugs_in(words[0]), mode, Compilers(words.subspan(2)));
}

}  // namespace
}  // namespace cts

int main(int argc, char** argv) {
  try {
    cts::run(cts::Command(argv + 1, argv + argc));
    return std::cout.flush() ? 0 : 2;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}

// Writes a folder for each cause of failure, and tries what it wrote.
#include "cts/reproducer/write.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cctype>
#include <filesystem>
#include <fstream>
#include <map>

#include "cts/catalog/targets.hpp"
#include "cts/process.hpp"
#include "cts/runner/errors.hpp"
#include "cts/runner/options.hpp"
#include "cts/text.hpp"
#include "cts/words.hpp"
#include "script.hpp"
#include "source.hpp"

namespace cts {
namespace {

namespace fs = std::filesystem;

// If a case's reproducer does not show the failure, that of the next case may.
constexpr unsigned attempts_for_a_cause = 3;
constexpr int seconds_for_a_step = 300;

struct Attempt {
  std::string_view status = "not-written";
  std::string line = {};  // for the console
};

// Failures that have this in common share a folder.
std::string cause_of(const CaseResult& failure) {
  const Outcome& outcome = failure.outcome;
  const auto parameter = [&](std::string_view key) {
    const std::string* const value = failure.parameters.find(key);
    return value != nullptr ? *value : "";
  };
  std::string words = parameter("function");
  const std::string first_word = failure.name.substr(0, failure.name.find(' '));
  // A shrunk case has its whole cause in its explanation.
  if (words.empty() || outcome.shrunk) {
    words = failure.test;
  } else {
    words += concat(' ', first_word != words ? first_word : "", ' ', parameter("type"));
  }
  words += concat(' ', name_of(outcome.kind), ' ', outcome.explanation);
  for (const std::string& rule : outcome.rules) words += ' ' + rule;
  if (failure.own_toolchain) {
    words += ' ' + architecture_of(failure.own_toolchain->architectures.front());
  }

  constexpr std::size_t longest = 200;
  std::string name;
  for (const char letter : words) {
    if (std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_') {
      name += letter;
    } else if (!name.empty() && name.back() != '-') {
      name += '-';
    }
  }
  return name.substr(0, std::min(name.find_last_not_of('-') + 1, longest));
}

void write_file(const fs::path& path, std::string_view text,
                std::ios::openmode mode = std::ios::trunc) {
  std::error_code shows_below;
  fs::create_directories(path.parent_path(), shows_below);
  std::ofstream file(path, std::ios::out | mode);
  if (!(file << text << std::flush)) throw BadInput("--reproducer: cannot write " + path.string());
}

// Several processes of one run may come upon the same cause.
class FolderLock {
 public:
  explicit FolderLock(const fs::path& folder) {
    std::error_code shows_on_writing;
    fs::create_directories(folder, shows_on_writing);
    descriptor_ = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
    flock(descriptor_, LOCK_EX);
  }
  ~FolderLock() { close(descriptor_); }
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;

 private:
  int descriptor_;
};

Reproducer ask_topic(const Outcome& outcome) {
  if (!outcome.reproducer) return no_reproducer("this kind of failure has none; use its replay");
  try {
    return outcome.reproducer();
  } catch (const std::runtime_error& error) {
    return no_reproducer(error.what());
  }
}

Finished write_and_try(const fs::path& folder, const Reproducer& reproducer,
                       const CaseResult& failure, const Setup& setup) {
  Toolchain used = failure.own_toolchain.value_or(setup.toolchain);
  if (reproducer.device != nullptr) used.architectures = {reproducer.device->architecture};
  const FolderLock lock(folder);
  const fs::path script = folder / "run.sh";
  write_file(folder / "repro.hip", source_file(reproducer, failure, used));
  write_file(script, script_file(reproducer, failure, used, setup.options));
  std::error_code harmless;
  fs::permissions(script, fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                  fs::perm_options::add, harmless);
  // What the suite judges must not pass for what the reproducer shows.
  const Finished finished =
      run_process({"/usr/bin/env", "-u", "LAUNCHER", "OUT=" + folder.string(), "STANDALONE=1",
                   "timeout", std::to_string(seconds_for_a_step), "sh", script.string()},
                  "");
  write_file(folder / "repro.log", finished.errors + finished.output);
  fs::remove(folder / "repro", harmless);
  return finished;
}

Attempt attempt(const fs::path& folder, const CaseResult& failure, const Setup& setup) {
  const Reproducer reproducer = ask_topic(failure.outcome);
  if (!reproducer.obstacle.empty()) {
    return {.line = concat("no reproducer for ", folder.filename().string(), ": ",
                           reproducer.obstacle)};
  }
  const int status = write_and_try(folder, reproducer, failure, setup).status;
  const std::string where = "reproducer " + folder.string();
  if (status == 1) return {"reproduces", where + ": it reproduces"};
  if (status != 0) return {"not-checked", where + ": it could not be tried; see its repro.log"};
  return {"does-not-reproduce",
          where + (reproducer.is_race && reproducer.shows == Reproducer::Shows::when_run
                       ? ": the race did not show again"
                       : ": it does not reproduce")};
}

}  // namespace

std::string write_reproducer(const CaseResult& failure, const Setup& setup) {
  struct Progress {
    Attempt latest;
    unsigned attempts = 0;
  };
  static std::map<std::string, Progress> causes;
  const std::string cause = cause_of(failure);
  const fs::path directory = fs::absolute(setup.options.reproducer_directory);
  auto& [latest, attempts] = causes[cause];
  const std::string said = latest.line;
  if (latest.status != "reproduces" && attempts++ < attempts_for_a_cause) {
    const Attempt next = attempt(directory / cause, failure, setup);
    if (said.empty() || next.status != Attempt().status) latest = next;
  }
  write_file(directory / "failures.tsv",
             concat(cause, '\t', latest.status, '\t', failure.test, '\t', failure.name, '\n'),
             std::ios::app);
  return latest.line == said ? "" : latest.line + '\n';
}

}  // namespace cts

// Gives each cause of failure one folder.
#include "cts/reproducer/write.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cctype>
#include <filesystem>
#include <fstream>
#include <map>

#include "cts/catalog/targets.hpp"
#include "cts/errors.hpp"
#include "cts/runner/options.hpp"
#include "cts/text.hpp"
#include "cts/words.hpp"
#include "folder.hpp"

namespace cts {
namespace {

namespace fs = std::filesystem;

// If a case's reproducer does not show the failure, that of the next case may.
constexpr unsigned attempts_for_a_cause = 3;

// Failures that have this in common share a folder.
std::string cause_of(const CaseResult& failure) {
  if (failure.bug != nullptr) return failure.bug->name;
  const Outcome& outcome = failure.outcome;
  const auto parameter = [&](std::string_view key) {
    const std::string* const value = failure.parameters.find(key);
    return value != nullptr ? *value : "";
  };
  std::string words = parameter("function");
  const std::string first_word = failure.name.substr(0, failure.name.find(' '));
  // A shrunk case has its whole cause in its explanation and its traits.
  if (words.empty() || outcome.shrunk) {
    words = failure.test;
  } else {
    words += concat(' ', first_word != words ? first_word : "", ' ', parameter("type"));
  }
  words += concat(' ', name_of(outcome.kind), ' ', outcome.explanation);
  if (outcome.traits != outcome.explanation) words += ' ' + outcome.traits;
  if (outcome.kind == FailureKind::compiler_crash) words += ' ' + mark_of_crash(outcome.message);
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

}  // namespace

std::string write_reproducer(const CaseResult& failure, const Setup& setup,
                             RealKernel real_kernel) {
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
    const FolderLock lock(directory / cause);
    const Attempt next = fill_folder(directory / cause, failure, setup, real_kernel);
    if (said.empty() || next.status != Attempt().status) latest = next;
  }
  std::error_code is_not_empty;
  fs::remove(directory / cause, is_not_empty);
  const fs::path list = directory / "failures.tsv";
  if (!(std::ofstream(list, std::ios::app)
        << concat(cause, '\t', latest.status, '\t', failure.test, '\t', failure.name, '\n')
        << std::flush)) {
    throw BadInput("--reproducer: cannot write " + list.string());
  }
  return latest.line == said ? "" : latest.line + '\n';
}

}  // namespace cts

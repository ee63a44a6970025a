#include "cts/commands.hpp"

#include <sys/stat.h>

#include <iomanip>
#include <set>

#include "cts/text.hpp"

namespace cts {
namespace {

// The driver calls such a file or folder NAME-XXXXXX, with six random digits.
bool names_temporary_file(std::string_view word) {
  constexpr std::size_t digits = 6;
  for (std::size_t dash = word.find('/'); (dash = word.find('-', dash)) != word.npos;) {
    const std::size_t end = word.find_first_not_of("0123456789abcdef", ++dash);
    if (end == dash + digits && (word[end] == '.' || word[end] == '/')) return true;
  }
  return false;
}

bool varies_between_runs(const std::string& word) {
  return word.starts_with("-cuid=") || contains(word, "-compilation-dir=") ||
         names_temporary_file(word);
}

// The command may be a script, and rebuilding LLVM may change only a shared library.
std::set<std::string> files_behind(const Invoker& run, const std::string& driver,
                                   const std::vector<Command>& jobs) {
  std::set<std::string> programs = {driver};
  std::set<std::string> files;
  for (const Command& job : jobs) {
    programs.insert(job.front());
    for (const std::string& word : job) {
      if (!word.ends_with(".bc") && !word.ends_with(".so")) continue;
      files.insert(word.starts_with('-') ? word.substr(word.find('=') + 1) : word);
    }
  }
  const Finished libraries = run(with({"/usr/bin/ldd"}, {programs.begin(), programs.end()}));
  for (const std::string_view line : split(libraries.output, "\n")) {
    files.emplace(between(line.substr(0, line.rfind(" (0x")), "=> ", "\n"));
  }
  files.merge(programs);
  return files;
}

}  // namespace

Command with(Command command, const Command& more) {
  command.insert(command.end(), more.begin(), more.end());
  return command;
}

Command without(const Command& command, const Words& flags, const Words& options) {
  Command kept;
  for (std::size_t i = 0; i < command.size(); ++i) {
    if (has(options, command[i])) {
      ++i;
    } else if (!has(flags, command[i])) {
      kept.push_back(command[i]);
    }
  }
  return kept;
}

Command without_outputs(const Command& command) {
  return without(command, {"-c", "-MD", "-MMD"}, {"-o", "-MF", "-MT"});
}

std::string lines_of(const Command& command) {
  std::string text;
  for (const std::string& word : command) text += word + '\n';
  return text;
}

std::vector<Command> jobs_of(const Invoker& run, const Command& command) {
  const Finished answer = run(with(command, {"-###"}));
  std::vector<Command> jobs;
  for (const std::string_view line : split(answer.errors, "\n")) {
    if (!line.starts_with(" \"")) continue;
    std::istringstream words{std::string(line)};
    Command job;
    for (std::string word; words >> std::quoted(word);) job.push_back(word);
    if (!job.empty()) jobs.push_back(job);
  }
  return jobs;
}

std::string identity_of(const Invoker& run, const Command& command) {
  std::vector<Command> jobs = jobs_of(run, command);
  std::string text = lines_of(command);
  for (const std::string& file : files_behind(run, command.front(), jobs)) text += stamp_of(file);
  for (Command& job : jobs) {
    std::erase_if(job, varies_between_runs);
    text += lines_of(job);
  }
  return text;
}

std::string stamp_of(const std::string& path) {
  struct stat about = {};
  if (stat(path.c_str(), &about) != 0) return {};
  return concat(path, ' ', about.st_size, ' ', about.st_mtim.tv_sec, ' ', about.st_mtim.tv_nsec,
                '\n');
}

}  // namespace cts

// Reads from a compiler's status and messages what became of it.
#include <algorithm>
#include <csignal>

#include "cts/process.hpp"
#include "cts/text.hpp"
#include "cts/words.hpp"

namespace cts {
namespace {

// A bus error is how a program learns that the disk under a mapped file is full or gone.
constexpr std::string_view signs_of_trouble[] = {"No space left on device",
                                                 "Disk quota exceeded",
                                                 "File too large",
                                                 "Input/output error",
                                                 "Read-only file system",
                                                 "Too many open files",
                                                 "unable to make temporary file",
                                                 "unable to open output file",
                                                 "ERROR: out of memory",
                                                 "Cannot allocate memory",
                                                 "std::bad_alloc",
                                                 "Resource temporarily unavailable",
                                                 "error while loading shared libraries",
                                                 "command: Bus error",
                                                 "command: CPU time limit exceeded",
                                                 "command: File size limit exceeded",
                                                 "command: Hangup",
                                                 "command: Interrupt",
                                                 "command: Killed",
                                                 "command: Terminated"};

constexpr std::string_view signs_of_crash[] = {"PLEASE submit a bug report",
                                               "Stack dump:", "error in backend", "LLVM ERROR",
                                               "failed due to signal"};

// A driver passes on the status of a program that it ran, if only in words.
int innermost_status(const Finished& finished) {
  const auto told = leading_number(between(finished.errors, "command failed with exit code ", " "));
  return told != 0 ? static_cast<int>(told) : finished.status;
}

bool is_crash(int status) {
  constexpr int internal_error = 70;
  constexpr int signals[] = {SIGABRT, SIGFPE, SIGILL, SIGSEGV, SIGTRAP};
  return status == internal_error || std::ranges::count(signals, status - signalled) > 0;
}

bool is_killing(int status) {
  constexpr int timed_out = 124;  // by the convention of timeout(1)
  return status == timed_out ||
         (status > signalled && status < signalled + NSIG && !is_crash(status));
}

}  // namespace

std::string Finished::trouble() const {
  constexpr int not_executable = 126;
  constexpr int not_found = 127;
  if (missed_deadline) return "missed its deadline";
  if (status == 0) return {};
  for (const std::string_view line : split(errors, "\n")) {
    const auto is_in_line = [&](std::string_view sign) { return contains(line, sign); };
    if (std::ranges::any_of(signs_of_trouble, is_in_line)) {
      return "could not work on this machine: " + std::string(trimmed(line));
    }
  }
  for (const int code : {status, innermost_status(*this)}) {
    const std::string detail = " (exit status " + std::to_string(code) + ')';
    if (code == not_executable || code == not_found) return "could not be started" + detail;
    if (is_killing(code)) {
      return "was killed, perhaps for lack of memory or disk space" + detail;
    }
  }
  return {};
}

bool Finished::crashed() const {
  const auto is_said = [&](std::string_view sign) { return contains(errors, sign); };
  return status != 0 && (is_crash(status) || is_crash(innermost_status(*this)) ||
                         std::ranges::any_of(signs_of_crash, is_said));
}

std::string Finished::complaint() const {
  constexpr int most_lines = 3;
  std::string lines;
  int count = 0;
  for (const std::string_view line : split(errors, "\n")) {
    const bool tells = contains(line, "error: ") || contains(line, "on function") ||
                       contains(line, "Assertion") || contains(line, "Unknown command") ||
                       contains(line, "LLVM IR generation of");
    if (tells && count++ < most_lines) lines.append(lines.empty() ? "" : "\n").append(line);
  }
  return lines.empty() ? "exit status " + std::to_string(status) : lines;
}

std::string Finished::cause() const {
  constexpr std::size_t most_bytes = 300;
  std::string_view cause;
  for (const std::string_view line : split(errors, "\n")) {
    if (contains(line, "Running pass")) {
      cause = line.substr(0, line.find(" on "));  // the last pass is the one that crashed
    } else if (cause.empty() && !contains(line, "command failed") &&
               (contains(line, "error: ") || contains(line, "LLVM ERROR") ||
                contains(line, "Assertion"))) {
      cause = line;
      break;
    }
  }
  std::string text;
  for (const std::string_view word : split(cause, " \t\r")) {
    if (!word.starts_with("0x")) text += concat(' ', word);
  }
  return text.empty() ? concat("exit status ", status) : text.substr(1, most_bytes);
}

}  // namespace cts

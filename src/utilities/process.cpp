#include "cts/process.hpp"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <system_error>

#include "cts/words.hpp"

namespace cts {
namespace {

constexpr int cannot_execute = 127;
constexpr int signalled = 128;

template <class Number>
Number checked(Number result) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), "starting a program");
  return result;
}

// Unlike a pipe, it never makes one side wait for the other.
class MemoryFile {
 public:
  explicit MemoryFile(std::string_view text = {})
      : descriptor_(checked(memfd_create("cts", MFD_CLOEXEC))) {
    for (off_t done = 0; done < std::ssize(text);) {
      done += checked(pwrite(descriptor_, text.data() + done, text.size() - done, done));
    }
  }
  ~MemoryFile() { close(descriptor_); }
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;

  void become(int stream) const { dup2(descriptor_, stream); }

  [[nodiscard]] std::string text() const {
    std::string text(checked(lseek(descriptor_, 0, SEEK_END)), '\0');
    for (off_t done = 0; done < std::ssize(text);) {
      done += checked(pread(descriptor_, text.data() + done, text.size() - done, done));
    }
    return text;
  }

 private:
  int descriptor_;
};

// A symbolized stack trace takes longer than a small batch, and hipsim is no part of a compiler.
std::vector<const char*> child_environment(Child kind) {
  std::vector<const char*> variables = {"LLVM_DISABLE_SYMBOLIZATION=1"};
  for (char** each = environ; *each != nullptr; ++each) {
    const std::string_view variable = *each;
    const bool is_hipsim = variable.starts_with("LD_PRELOAD=") && contains(variable, "hipsim");
    if (!is_hipsim || kind == Child::gpu_program) variables.push_back(*each);
  }
  variables.push_back(nullptr);
  return variables;
}

}  // namespace

bool Finished::crashed() const {
  return status > signalled || contains(errors, "PLEASE submit a bug report") ||
         contains(errors, "error in backend") || contains(errors, "failed due to signal");
}

std::string Finished::complaint() const {
  constexpr int most_lines = 3;
  std::string lines;
  int count = 0;
  for (const std::string_view line : split(errors, "\n")) {
    const bool tells = contains(line, "error: ") || contains(line, "on function") ||
                       contains(line, "Assertion") || contains(line, "Unknown command");
    if (tells && count++ < most_lines) lines.append(lines.empty() ? "" : "\n").append(line);
  }
  return lines.empty() ? "exit status " + std::to_string(status) : lines;
}

Finished run_process(const Command& command, std::string_view input, Child kind) {
  const MemoryFile in(input);
  const MemoryFile out;
  const MemoryFile errors;
  std::vector<const char*> arguments;
  for (const std::string& word : command) arguments.push_back(word.c_str());
  arguments.push_back(nullptr);
  std::vector<const char*> environment = child_environment(kind);

  const pid_t child = checked(fork());
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);  // a compiler that hangs must not outlive the deadline
    const rlimit no_core{};
    setrlimit(RLIMIT_CORE, &no_core);
    in.become(STDIN_FILENO);
    out.become(STDOUT_FILENO);
    errors.become(STDERR_FILENO);
    execve(arguments[0], const_cast<char**>(arguments.data()),
           const_cast<char**>(environment.data()));
    _exit(cannot_execute);
  }
  int status = 0;
  while (waitpid(child, &status, 0) < 0) checked(errno == EINTR ? 0 : -1);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : signalled + WTERMSIG(status), out.text(),
          errors.text()};
}

}  // namespace cts

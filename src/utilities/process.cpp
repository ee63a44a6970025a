#include "cts/process.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <future>
#include <system_error>

#include "cts/words.hpp"

namespace cts {
namespace {

constexpr int cannot_execute = 127;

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

  [[nodiscard]] int descriptor() const { return descriptor_; }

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

using Streams = std::array<int, 3>;

// Group 0 is a new one. Unlike fork, vfork does not copy the tables of a GPU runtime's memory.
pid_t start(const char* const* arguments, const char* const* environment, const Streams& streams,
            pid_t group) {
  const pid_t child = vfork();  // NOLINT(bugprone-unsafe-functions): posix_spawn sets no limits
  if (child != 0) return child;
  setpgid(0, group);
  if (group != 0) prctl(PR_SET_PDEATHSIG, SIGTERM);  // it may leave the group, as timeout(1) does
  const rlimit no_core{};
  setrlimit(RLIMIT_CORE, &no_core);
  dup2(streams[0], STDIN_FILENO);
  dup2(streams[1], STDOUT_FILENO);
  dup2(streams[2], STDERR_FILENO);
  execvpe(arguments[0], const_cast<char**>(arguments), const_cast<char**>(environment));
  _exit(cannot_execute);
}

int status_of(pid_t child) {
  int status = 0;
  while (waitpid(child, &status, 0) < 0) checked(errno == EINTR ? 0 : -1);
  return WIFEXITED(status) ? WEXITSTATUS(status) : signalled + WTERMSIG(status);
}

// A process group whose leader kills it when a pipe closes, which happens however this process
// ends. The first signal lets a compiler remove its temporary files.
class ProcessGroup {
 public:
  ProcessGroup() {
    const char* const leader[] = {"/bin/sh", "-c",
                                  "trap '' TERM; read _; kill 0; sleep 0.2; kill -9 0", nullptr};
    const char* const no_variables[] = {nullptr};
    checked(pipe2(pipe_, O_CLOEXEC));
    id_ = start(leader, no_variables, {pipe_[0], pipe_[0], pipe_[0]}, 0);
    close(pipe_[0]);
    if (id_ < 0) close(pipe_[1]);
    checked(id_);
  }
  ~ProcessGroup() {
    kill(-id_, SIGKILL);
    close(pipe_[1]);
    while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) continue;
  }
  ProcessGroup(const ProcessGroup&) = delete;
  ProcessGroup& operator=(const ProcessGroup&) = delete;

  [[nodiscard]] pid_t id() const { return id_; }

 private:
  int pipe_[2] = {};
  pid_t id_;
};

std::atomic<int> waits_with_deadline;

// Counts short waits and reads no clock, so that a suspension of any length costs only one of them.
bool ends_within(const std::future<int>& status, double seconds) {
  constexpr std::chrono::duration<double> step(0.05);
  ++waits_with_deadline;
  while (seconds > 0 && status.wait_for(step) != std::future_status::ready) seconds -= step.count();
  --waits_with_deadline;
  return seconds > 0;
}

}  // namespace

bool is_waiting_with_deadline() { return waits_with_deadline > 0; }

Finished run_process(const Command& command, std::string_view input, Child kind, double seconds) {
  const MemoryFile in(input);
  const MemoryFile out;
  const MemoryFile errors;
  std::vector<const char*> arguments;
  for (const std::string& word : command) arguments.push_back(word.c_str());
  arguments.push_back(nullptr);

  const ProcessGroup group;
  const pid_t child =
      checked(start(arguments.data(), child_environment(kind).data(),
                    {in.descriptor(), out.descriptor(), errors.descriptor()}, group.id()));
  std::future<int> status = std::async(std::launch::async, status_of, child);
  const bool missed_deadline = seconds > 0 && !ends_within(status, seconds);
  if (missed_deadline) {
    for (const pid_t each : {-group.id(), child}) kill(each, SIGTERM);
    if (!ends_within(status, 0.2)) kill(child, SIGKILL);
  }
  return {status.get(), out.text(), errors.text(), missed_deadline};
}

}  // namespace cts

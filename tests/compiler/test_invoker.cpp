#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <catch2/catch_test_macros.hpp>
#include <csignal>
#include <functional>
#include <future>

#include "cts/errors.hpp"
#include "cts/invoker.hpp"
#include "cts/text.hpp"

namespace cts {
namespace {

Command shell(const std::string& script) { return {"/bin/bash", "-c", script}; }

Command says(const std::string& message, int status) {
  return shell(concat("echo '", message, "' >&2; exit ", status));
}

// A pipe that compilers inherit, and that therefore closes once the last of them has ended.
class Lifeline {
 public:
  Lifeline() { REQUIRE(pipe(ends_) == 0); }
  ~Lifeline() { close(ends_[0]); }

  // Like a wrapper without exec, whose compiler goes on to `work` and ignores a polite signal.
  [[nodiscard]] Command compiler(const std::string& work) const {
    return shell(concat("(trap '' TERM; echo >&", ends_[1], "; ", work, "); exit"));
  }

  void wait_for_start() const { REQUIRE(read_byte() == 1); }

  bool have_all_ended() {
    close(ends_[1]);
    return read_byte() == 0;
  }

 private:
  [[nodiscard]] ssize_t read_byte() const {
    pollfd readable{ends_[0], POLLIN, 0};
    char byte = 0;
    return poll(&readable, 1, 10'000) == 1 ? read(ends_[0], &byte, 1) : -1;
  }

  int ends_[2] = {};
};

// A process that stands for the suite, and leads a group as a shell's job does.
pid_t start_job(const std::function<void()>& work) {
  const pid_t job = fork();
  if (job != 0) return job;
  setpgid(0, 0);
  std::signal(SIGINT, SIG_DFL);
  try {
    work();
  } catch (const MachineError&) {
    _exit(2);
  }
  _exit(0);
}

int status_of(pid_t job) {
  int status = 0;
  waitpid(job, &status, 0);
  return status;
}

TEST_CASE("Trouble with the machine is thrown, even if it looks like a crash") {
  const std::string crash = "\nPLEASE submit a bug report";
  for (const Command& command :
       {shell("kill -KILL $$"), shell("kill -BUS $$"), shell("exit 137"), shell("exit 124"),
        shell("no-such-clang"), Command{"/no/such/clang"},
        says("clang: error: unable to execute command: Killed" + crash, 254),
        says("clang: error: unable to execute command: Bus error" + crash, 1),
        says("clang: error: amdgcn-link command failed with exit code 137 (use -v)", 1),
        says("LLVM ERROR: out of memory" + crash, 134),
        says("error in backend: IO failure on output stream: No space left on device", 70),
        says("clang: error: unable to make temporary file: No such file or directory", 1)}) {
    CAPTURE(command);
    CHECK_THROWS_AS(Invoker()(command), MachineError);
  }
}

TEST_CASE("A crash or a refusal is the compiler's answer") {
  const Invoker run;
  CHECK(run(shell("kill -SEGV $$")).crashed());
  CHECK(run(shell("exit 134")).crashed());
  CHECK(run(says("clang: error: clang frontend command failed with exit code 139 (", 1)).crashed());
  CHECK(run(says("fatal error: error in backend: Cannot select", 1)).crashed());
  CHECK_FALSE(run(says("clang: error: ptxas command failed with exit code 255 (", 255)).crashed());
  CHECK_FALSE(run(says("error: unknown type name", 1)).crashed());
}

TEST_CASE("A compiler that hangs is killed with its children, and is not called again") {
  Lifeline lifeline;
  const Invoker run(0.5);
  auto call = std::async(std::launch::async, run, lifeline.compiler("sleep 20"), "");
  bool was_waiting = false;
  while (call.wait_for(std::chrono::milliseconds(10)) != std::future_status::ready) {
    was_waiting |= is_waiting_with_deadline();
  }
  CHECK_THROWS_AS(call.get(), MachineError);
  CHECK((was_waiting && !is_waiting_with_deadline()));
  lifeline.wait_for_start();
  CHECK(lifeline.have_all_ended());
  CHECK_THROWS_AS(run(shell("true")), MachineError);
}

TEST_CASE("No compiler outlives the suite") {
  for (const int signal : {SIGINT, SIGKILL}) {
    Lifeline lifeline;
    const pid_t job = start_job([&] { Invoker()(lifeline.compiler("sleep 20")); });
    lifeline.wait_for_start();
    kill(signal == SIGINT ? -job : job, signal);
    CHECK(WTERMSIG(status_of(job)) == signal);
    CHECK(lifeline.have_all_ended());
  }
}

TEST_CASE("Time spent suspended does not count") {
  Lifeline lifeline;
  const pid_t job = start_job([&] { Invoker(1)(lifeline.compiler("sleep 1.6")); });
  lifeline.wait_for_start();
  usleep(100'000);
  kill(-job, SIGSTOP);
  usleep(1'300'000);
  kill(-job, SIGCONT);
  CHECK(status_of(job) == 0);
  CHECK(lifeline.have_all_ended());
}

}  // namespace
}  // namespace cts

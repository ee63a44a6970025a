#include "watchdog.hpp"

#include <semaphore.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <optional>
#include <thread>

#include "cts/text.hpp"

namespace cts {
namespace {

using namespace std::chrono_literals;

constexpr int fatal_signals[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP};
constexpr int called_exit = -1;  // in place of a signal

// A crash can leave a lock held that reporting needs. The provisional record then has to do.
constexpr unsigned seconds_to_report = 10;

// Seconds on the steady clock at which the running case is overdue, or one of these.
constexpr double no_deadline = std::numeric_limits<double>::infinity();
constexpr double between_cases = -1;
constexpr double seized = -2;  // the watchdog has taken the run over
std::atomic<double> due = between_cases;

std::atomic<double> allowed_seconds;
std::atomic<int> cause_of_death;
std::atomic<pid_t> watched_process;  // a forked child has these handlers, but no watchdog
sem_t wake_up;

double now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

// Once the watchdog reports, the tests' thread must not touch the results again.
void set_due(double time) {
  if (due.exchange(time) != seized) return;
  for (;;) pause();
}

void hand_over(int cause) {
  int none = 0;
  cause_of_death.compare_exchange_strong(none, cause);
  alarm(seconds_to_report);
  sem_post(&wake_up);
  for (;;) pause();
}

void on_signal(int number) {
  if (getpid() == watched_process) hand_over(number);
  std::signal(number, SIG_DFL);
  std::raise(number);
}

void on_exit_call() {
  if (getpid() == watched_process) hand_over(called_exit);
}

void sleep_until_woken() {
  timespec limit{};
  clock_gettime(CLOCK_REALTIME, &limit);
  constexpr long second = 1'000'000'000;
  limit.tv_nsec += second / 20;
  limit.tv_sec += limit.tv_nsec / second;
  limit.tv_nsec %= second;
  sem_timedwait(&wake_up, &limit);
}

std::optional<Outcome> wait_for_trouble() {
  for (; watched_process != 0; sleep_until_woken()) {
    if (const int cause = cause_of_death; cause != 0) {
      // If another thread crashed, let the tests' thread reach its next case and stop there.
      if (due.exchange(seized) == between_cases) std::this_thread::sleep_for(100ms);
      return failed(FailureKind::crash,
                    cause == called_exit
                        ? "exit() was called"
                        : concat("the process got signal ", cause, " (", strsignal(cause), ")"));
    }
    double limit = due;
    if (limit != between_cases && now() > limit && due.compare_exchange_strong(limit, seized)) {
      alarm(seconds_to_report);
      return failed(FailureKind::hang, concat("still running after its deadline of ",
                                              allowed_seconds.load(), " s (--deadline)"));
    }
  }
  return std::nullopt;
}

}  // namespace

Watchdog::Watchdog(LastWords last_words) {
  sem_init(&wake_up, 0, 0);
  watched_process = getpid();
  claim_signals();
  std::atexit(on_exit_call);
  std::thread([last_words] {
    if (const std::optional<Outcome> failure = wait_for_trouble()) std::_Exit(last_words(*failure));
  }).detach();
}

Watchdog::~Watchdog() {
  set_due(between_cases);
  watched_process = 0;
}

void Watchdog::claim_signals() {
  struct sigaction action = {};
  action.sa_handler = on_signal;
  action.sa_flags = SA_ONSTACK;  // Catch2's spare stack, for when the thread's own has overflowed
  for (const int number : fatal_signals) sigaction(number, &action, nullptr);
}

Deadline::Deadline(double seconds) {
  allowed_seconds = seconds;
  set_due(seconds > 0 ? now() + seconds : no_deadline);
}

Deadline::~Deadline() { set_due(between_cases); }

}  // namespace cts

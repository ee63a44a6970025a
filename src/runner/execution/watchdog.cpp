#include "cts/runner/watchdog.hpp"

#include <semaphore.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <cstring>
#include <optional>

#include "cts/process.hpp"
#include "cts/runner/simulator.hpp"
#include "cts/text.hpp"

namespace cts {
namespace {

constexpr int fatal_signals[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP};
constexpr int called_exit = -1;  // in place of a signal

// A crash can leave a lock held that reporting needs. The record then shows what was running.
constexpr unsigned seconds_to_report = 10;

// Time is counted in naps, not read from a clock, so that a suspended process uses none.
constexpr long naps_a_second = 20;
std::atomic<long> naps;

std::atomic<double> allowed_seconds;
std::atomic<int> first_cause;
std::atomic<pid_t> watched_process;  // a forked child has these handlers, but no watchdog
sem_t wake_up;

void hand_over(int cause) {
  int none = 0;
  if (first_cause.compare_exchange_strong(none, cause)) alarm(seconds_to_report);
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

void nap() {
  timespec limit{};
  clock_gettime(CLOCK_REALTIME, &limit);
  constexpr long second = 1'000'000'000;
  limit.tv_nsec += second / naps_a_second;
  limit.tv_sec += limit.tv_nsec / second;
  limit.tv_nsec %= second;
  sem_timedwait(&wake_up, &limit);
}

Death death_by(int cause) {
  if (const char* const limit = simulator_limit()) {
    return {errored(concat("hipsim cannot go on: ", limit)), "a limit of hipsim"};
  }
  if (cause == called_exit) return {failed(FailureKind::crash, "exit() was called"), "exit()"};
  return {failed(FailureKind::crash,
                 concat("the process got signal ", cause, " (", strsignal(cause), ")")),
          concat("signal ", cause), cause};
}

std::optional<Death> wait_for_trouble() {
  for (; watched_process != 0; nap()) {
    if (const int cause = first_cause; cause != 0) return death_by(cause);
    if (is_waiting_with_deadline()) continue;
    const double seconds = allowed_seconds;
    if (static_cast<double>(naps++) > seconds * naps_a_second && seconds > 0) {
      alarm(seconds_to_report);
      return Death{failed(FailureKind::hang, concat("still running after its deadline of ", seconds,
                                                    " s (--deadline)")),
                   "hang"};
    }
  }
  return std::nullopt;
}

}  // namespace

Watchdog::Watchdog(const std::function<void(const Death&)>& last_words) {
  sem_init(&wake_up, 0, 0);
  watched_process = getpid();
  struct sigaction action = {};
  action.sa_handler = on_signal;
  action.sa_flags = SA_ONSTACK;
  for (const int number : fatal_signals) sigaction(number, &action, nullptr);
  std::atexit(on_exit_call);
  thread_ = std::thread([last_words] {
    if (const std::optional<Death> death = wait_for_trouble()) last_words(*death);
  });
}

Watchdog::~Watchdog() {
  watched_process = 0;
  sem_post(&wake_up);
  thread_.join();
}

void Watchdog::expect_progress(double seconds) {
  naps = 0;
  allowed_seconds = seconds;
}

SignalStack::SignalStack() {
  const stack_t own{.ss_sp = memory_.data(), .ss_flags = 0, .ss_size = memory_.size()};
  sigaltstack(&own, &earlier_);
}

SignalStack::~SignalStack() { sigaltstack(&earlier_, nullptr); }

}  // namespace cts

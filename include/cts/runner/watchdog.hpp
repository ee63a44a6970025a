// Notices that the process hangs or is dying, while there is still time to say in which case.
#pragma once

#include <csignal>
#include <functional>
#include <string>
#include <thread>
#include <vector>

#include "cts/runner/outcome.hpp"

namespace cts {

struct Death {
  Outcome outcome;
  std::string cause;  // equal for deaths that one fault can account for, such as "signal 11"
  int signal = 0;     // if one ended the process
};

// Watches for fatal signals, exit() and missed deadlines during its lifetime. One per process.
class Watchdog {
 public:
  // `last_words` runs on the watchdog's thread, and ends the process.
  explicit Watchdog(const std::function<void(const Death&)>& last_words);
  ~Watchdog();
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;

  // The process hangs unless this is called again within so many seconds; 0 allows any time.
  static void expect_progress(double seconds);

 private:
  std::thread thread_;
};

// Lets the watchdog hear of it if this thread's own stack overflows.
class SignalStack {
 public:
  SignalStack();
  ~SignalStack();
  SignalStack(const SignalStack&) = delete;
  SignalStack& operator=(const SignalStack&) = delete;

 private:
  std::vector<char> memory_ = std::vector<char>(1 << 16);
  stack_t earlier_{};
};

}  // namespace cts

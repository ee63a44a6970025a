// Notices that the process hangs or is dying, while there is still time to say in which case.
#pragma once

#include "cts/runner/outcome.hpp"

namespace cts {

// Reports a hang or a crash, and returns the code that the process then exits with. It runs on
// the watchdog's thread, while the thread that runs the tests is held inside a case or stopped.
using LastWords = int (*)(const Outcome& failure);

// Watches for fatal signals, exit() and missed deadlines during its lifetime. One per process.
class Watchdog {
 public:
  explicit Watchdog(LastWords last_words);
  ~Watchdog();
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;

  // Catch2 takes the signals at the start of every test; this takes them back.
  static void claim_signals();
};

// What happens during its lifetime must take at most `seconds`; 0 allows any time.
class Deadline {
 public:
  explicit Deadline(double seconds);
  ~Deadline();
  Deadline(const Deadline&) = delete;
  Deadline& operator=(const Deadline&) = delete;
};

}  // namespace cts

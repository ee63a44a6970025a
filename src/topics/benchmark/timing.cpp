#include "timing.hpp"

#include "benchmark.hpp"
#include "cts/gpu/runtime.hpp"
#include "table.hpp"

namespace cts::benchmark {
namespace {

Table table;

hipEvent_t make_event() {
  hipEvent_t event = nullptr;
  check(hipEventCreate(&event), "hipEventCreate");
  return event;
}

}  // namespace

double seconds_of(const std::function<void()>& start) {
  // Left to the process's end, as buffers are.
  static const hipEvent_t before = make_event();
  static const hipEvent_t after = make_event();
  check(hipEventRecord(before, nullptr), "hipEventRecord");
  start();
  check(hipEventRecord(after, nullptr), "hipEventRecord");
  check(hipEventSynchronize(after), "hipEventSynchronize");
  float milliseconds = 0;
  check(hipEventElapsedTime(&milliseconds, before, after), "hipEventElapsedTime");
  return 1e-3 * milliseconds;
}

Outcome time_and_enter(const Trial& trial, Rounds rounds, const std::string& heading,
                       const std::string& label) {
  if (device().simulated) {
    Outcome outcome = trial(rounds.least).outcome;
    if (outcome.status != Outcome::Status::pass) return outcome;
    return passed(outcome.operations, Reason::not_timed,
                  "checked and not timed: the device is simulated");
  }
  Outcome outcome = measure(trial, rounds);
  if (outcome.timing) table[heading][label] = *outcome.timing;
  return outcome;
}

std::string table_so_far() { return text_of(table); }

}  // namespace cts::benchmark

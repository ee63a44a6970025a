#include "timing.hpp"

#include "benchmark.hpp"
#include "cts/gpu/runtime.hpp"
#include "table.hpp"

namespace cts::benchmark {
namespace {

Table table;

std::shared_ptr<std::remove_pointer_t<hipEvent_t>> make_event() {
  hipEvent_t event = nullptr;
  check(hipEventCreate(&event), "hipEventCreate");
  return {event, [](hipEvent_t made) { static_cast<void>(hipEventDestroy(made)); }};
}

}  // namespace

double seconds_of(const std::function<void()>& start) {
  const auto before = make_event();
  const auto after = make_event();
  check(hipEventRecord(before.get(), nullptr), "hipEventRecord");
  start();
  check(hipEventRecord(after.get(), nullptr), "hipEventRecord");
  check(hipEventSynchronize(after.get()), "hipEventSynchronize");
  float milliseconds = 0;
  check(hipEventElapsedTime(&milliseconds, before.get(), after.get()), "hipEventElapsedTime");
  return 1e-3 * milliseconds;
}

Outcome time_and_enter(const Device& device, const Trial& trial, Rounds rounds,
                       const std::string& heading, const std::string& label) {
  if (device.simulated) {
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

// Times one function by scope, address space and pattern.
#include <utility>

#include "cts/benchmark.hpp"
#include "cts/case_words.hpp"
#include "cts/run_case.hpp"
#include "device/availability.hpp"
#include "device/buffer.hpp"
#include "device/runtime.hpp"
#include "plan.hpp"
#include "timing.hpp"

namespace cts::benchmark {
namespace {

Buffer tasks;
Buffer reports;
Buffer cells;

// The words of the value tests, up to the axes that a benchmark does not have.
std::string case_name(const KernelSpec& kernel, Pattern pattern) {
  const std::string name = name_of(Case{kernel, pattern});
  return name.substr(0, name.find(" mask="));
}

// What is worth comparing has the same heading.
std::string heading_of(const KernelSpec& kernel, Pattern pattern) {
  return concat(info(kernel.api).is_load_or_store() ? "Loads and stores" : "Read-modify-writes",
                ": space=", word_for(kernel.space),
                kernel.space == Space::global ? concat(" scope=", word_for(kernel.scope)) : "",
                " pattern=", word_for(pattern));
}

void upload(const Plan& plan) {
  const std::size_t bytes = std::span(plan.tasks).size_bytes();
  tasks.reserve(bytes);
  check(hipMemcpy(tasks.device_pointer(), plan.tasks.data(), bytes, hipMemcpyHostToDevice),
        "hipMemcpy");
  reports.reserve(plan.tasks.size() * sizeof(Report));
  cells.reserve(plan.bytes);
}

// Returns the seconds that it took.
double launch(const Kernel& kernel, const Plan& plan, unsigned rounds, std::span<Report> seen) {
  Arguments values{reinterpret_cast<const Task*>(tasks.device_pointer()),
                   reinterpret_cast<Report*>(reports.device_pointer()), cells.device_pointer(),
                   rounds};
  void* arguments[] = {&values};
  const platform::LaunchShape shape{static_cast<unsigned>(plan.tasks.size() / block_size),
                                    block_size, 1,
                                    plan.kernel.space == Space::shared ? plan.bytes : 0};
  check(hipMemset(values.reports, untouched_byte, seen.size_bytes()), "hipMemset");
  const double seconds = seconds_of([&] {
    check(
        platform::launch(reinterpret_cast<const void*>(kernel.function), shape, arguments, nullptr),
        "the launch");
  });
  check(hipMemcpy(seen.data(), values.reports, seen.size_bytes(), hipMemcpyDeviceToHost),
        "hipMemcpy");
  return seconds;
}

Outcome evaluate(const Kernel& kernel, Pattern pattern, std::uint64_t seed) {
  const KernelSpec spec = spec_of(kernel.key);
  // Asked first, so that a machine without a GPU is an error and never a list of skips.
  const Device& gpu = device();
  if (kernel.state != KernelEntry::State::built) {
    return without_kernel(kernel.state, excuse_for_absence(spec, release_under_test()));
  }
  // A thread has one atomic in flight, so it takes all the threads of a compute unit to saturate
  // it.
  const unsigned blocks = gpu.simulated ? 2 : 8 * gpu.compute_units;
  const Plan plan = make_plan(spec, pattern, blocks, gpu.wave_size, seed);
  upload(plan);
  std::vector<Report> seen(plan.tasks.size());
  std::vector<Report> judged = seen;
  unsigned judged_rounds = 0;
  Outcome outcome;
  const auto trial = [&](unsigned rounds) -> Sample {
    const double seconds = launch(kernel, plan, rounds, seen);
    // Threads without rivals report the same every time, and comparing is quicker than judging.
    if (std::exchange(judged_rounds, rounds) != rounds || seen != judged) {
      outcome = judge(plan, rounds, seen);
      std::swap(seen, judged);
    }
    return {outcome, seconds};
  };
  return time_and_enter(trial, {2, most_rounds}, heading_of(spec, pattern),
                        concat(info(spec.api).name, " - ", info(spec.type).name));
}

}  // namespace

void time_function(Api api, Type type) {
  for (const Kernel& kernel : kernels()) {
    const KernelSpec spec = spec_of(kernel.key);
    if (spec.api != api || spec.type != type) continue;
    for (const Pattern pattern : all_patterns) {
      run_case(case_name(spec, pattern),
               [&](std::uint64_t seed) { return evaluate(kernel, pattern, seed); });
    }
  }
}

}  // namespace cts::benchmark

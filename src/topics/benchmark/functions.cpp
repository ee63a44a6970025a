// Times one function by scope, address space and pattern.
#include <utility>

#include "benchmark.hpp"
#include "cts/catalog/axes.hpp"
#include "cts/gpu/buffer.hpp"
#include "cts/gpu/kernel.hpp"
#include "cts/gpu/runtime.hpp"
#include "cts/runner/run_case.hpp"
#include "plan.hpp"
#include "timing.hpp"
#include "topics/values/run_cases.hpp"

namespace cts::benchmark {
namespace {

Buffer tasks;
Buffer reports;
Buffer cells;

// What is worth comparing has the same heading.
std::string heading_of(const KernelSpec& kernel, Pattern pattern) {
  return concat(info(kernel.api).is_load_or_store() ? "Loads and stores" : "Read-modify-writes",
                ": space=", word_for(kernel.space),
                kernel.space == Space::global ? concat(" scope=", word_for(kernel.scope)) : "",
                " pattern=", word_for(pattern));
}

void upload(const Plan& plan) {
  tasks.upload(plan.tasks);
  reports.reserve(plan.tasks.size() * sizeof(Report));
  cells.reserve(plan.bytes);
}

// Returns the seconds that it took.
double launch(const Kernel& kernel, const Plan& plan, unsigned rounds, std::span<Report> seen) {
  Arguments values{reinterpret_cast<const Task*>(tasks.device_pointer()),
                   reinterpret_cast<Report*>(reports.device_pointer()), cells.device_pointer(),
                   rounds};
  void* arguments[] = {&values};
  const platform::LaunchConfig grid{static_cast<unsigned>(plan.tasks.size() / block_size),
                                    block_size, 1,
                                    plan.kernel.space == Space::shared ? plan.bytes : 0};
  reports.fill(untouched_byte, seen.size_bytes());
  const double seconds = seconds_of([&] { kernel.launch(grid, arguments); });
  reports.read(seen.data(), seen.size_bytes());
  return seconds;
}

Outcome evaluate(const KernelSpec& spec, Pattern pattern, std::uint64_t seed) {
  const Kernel kernel = find_kernel(kernel_id("benchmark", spec));
  // Asked first, so that a machine without a GPU is an error and never a list of skips.
  const Device& gpu = device();
  if (!kernel.exists()) return kernel.instead(reason_for_absence(spec, release_under_test()));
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
  for_each_setting(api, type, [&](const KernelSpec& spec) {
    for (const Pattern pattern : values::all_patterns) {
      run_case(values::parameters_of(spec).add("pattern", word_for(pattern)),
               kernel_id("benchmark", spec), [&](std::uint64_t seed) {
                 Outcome outcome = evaluate(spec, pattern, seed);
                 outcome.reproducer = [=] {
                   return values::reproducer_by_value_test(api, type, seed);
                 };
                 return outcome;
               });
    }
  });
}

}  // namespace cts::benchmark

// Times one function by scope, address space and pattern.
#include <utility>

#include "benchmark.hpp"
#include "cts/catalog/axes.hpp"
#include "cts/gpu/gpu.hpp"
#include "plan.hpp"
#include "timing.hpp"
#include "topics/values/run_cases.hpp"

namespace cts::benchmark {
namespace {

struct Buffers {
  Buffer& tasks;
  Buffer& reports;
  Buffer& cells;
};

Buffers upload(Gpu& gpu, const Plan& plan) {
  const Buffers buffers{gpu.buffer("benchmark tasks"), gpu.buffer("benchmark reports"),
                        gpu.buffer("benchmark cells")};
  gpu.upload(buffers.tasks, plan.tasks);
  buffers.reports.reserve(plan.tasks.size() * sizeof(Report));
  buffers.cells.reserve(plan.bytes);
  return buffers;
}

// What is worth comparing has the same heading.
std::string heading_of(const KernelSpec& kernel, Pattern pattern) {
  return concat(info(kernel.api).is_load_or_store() ? "Loads and stores" : "Read-modify-writes",
                ": space=", word_for(kernel.space),
                kernel.space == Space::global ? concat(" scope=", word_for(kernel.scope)) : "",
                " pattern=", word_for(pattern));
}

// Returns the seconds that it took.
double launch(Gpu& gpu, const Buffers& buffers, const Kernel& kernel, const Plan& plan,
              unsigned rounds, std::span<Report> seen) {
  const auto& [tasks, reports, cells] = buffers;
  Arguments values{reinterpret_cast<const Task*>(tasks.device_pointer()),
                   reinterpret_cast<Report*>(reports.device_pointer()), cells.device_pointer(),
                   rounds};
  void* arguments[] = {&values};
  const platform::LaunchConfig grid{static_cast<unsigned>(plan.tasks.size() / block_size),
                                    block_size, 1,
                                    plan.kernel.space == Space::shared ? plan.bytes : 0};
  gpu.fill(reports, untouched_byte, seen.size_bytes());
  const double seconds = seconds_of([&] { gpu.launch(kernel, grid, arguments); });
  gpu.read(reports, std::as_writable_bytes(seen));
  return seconds;
}

Outcome evaluate(Gpu& gpu, const KernelSpec& spec, Pattern pattern, Seed seed) {
  const Kernel kernel = gpu.kernel(kernel_id("benchmark", spec));
  const Device& device = gpu.device();
  if (!kernel.exists()) return kernel.instead(reason_for_absence(spec, gpu.release()));
  // A thread has one atomic in flight, so it takes all the threads of a compute unit to saturate
  // it.
  const unsigned blocks = device.simulated ? 2 : 8 * device.compute_units;
  const Plan plan = make_plan(spec, pattern, blocks, device.wave_size, seed);
  const Buffers buffers = upload(gpu, plan);
  std::vector<Report> seen(plan.tasks.size());
  std::vector<Report> judged = seen;
  unsigned judged_rounds = 0;
  Outcome outcome;
  const auto trial = [&](unsigned rounds) -> Sample {
    const double seconds = launch(gpu, buffers, kernel, plan, rounds, seen);
    // Threads without rivals report the same every time, and comparing is quicker than judging.
    if (std::exchange(judged_rounds, rounds) != rounds || seen != judged) {
      outcome = judge(plan, rounds, seen);
      std::swap(seen, judged);
    }
    return {outcome, seconds};
  };
  return time_and_enter(device, trial, {2, most_rounds}, heading_of(spec, pattern),
                        concat(info(spec.api).name, " - ", info(spec.type).name));
}

}  // namespace

std::vector<Case> time_function(Api api, Type type, const Setup& /*setup*/) {
  std::vector<Case> cases;
  for_each_setting(api, type, [&](const KernelSpec& spec) {
    for (const Pattern pattern : values::all_patterns) {
      const auto run = [=](Context& context, Seed seed) {
        Outcome outcome = evaluate(context.gpu(), spec, pattern, seed);
        outcome.reproducer = [=, &context] {
          return values::reproducer_by_value_test(context, api, type, seed);
        };
        return outcome;
      };
      const Needs needs{kernel_id("benchmark", spec)};
      cases.push_back({values::parameters_of(spec).add("pattern", word_for(pattern)), needs, run});
    }
  });
  return cases;
}

}  // namespace cts::benchmark

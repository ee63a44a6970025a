#include "idioms.hpp"

#include "cts/gpu/gpu.hpp"
#include "cts/random.hpp"
#include "cts/text.hpp"

namespace cts::programs {
namespace {

unsigned patience(const Device& device) { return device.simulated ? 2000 : 20000; }

void* zeroed(Gpu& gpu, std::string_view name, std::size_t bytes) {
  Buffer& buffer = gpu.buffer(name);
  buffer.reserve(bytes);
  gpu.fill(buffer, 0, bytes);
  return buffer.device_pointer();
}

Outcome launch_and_judge(Gpu& gpu, const Kernel& kernel, platform::LaunchConfig grid,
                         bool is_control, Random& random) {
  const std::size_t threads = std::size_t{grid.blocks} * idiom_threads;
  const std::size_t table_bytes = 2 * threads * sizeof(std::uint32_t);
  IdiomArguments values{static_cast<std::uint32_t*>(zeroed(gpu, "idiom flags", table_bytes)),
                        static_cast<std::uint32_t*>(zeroed(gpu, "idiom data", table_bytes)),
                        static_cast<Reading*>(zeroed(gpu, "readings", threads * sizeof(Reading))),
                        patience(gpu.device()),
                        static_cast<std::uint32_t>(random.next()),
                        is_control};
  void* arguments[] = {&values};
  gpu.launch(kernel, grid, arguments);
  gpu.synchronize();

  const std::vector<Reading> all = gpu.download<Reading>(gpu.buffer("readings"), threads);
  std::uint64_t reads = 0;
  for (std::size_t i = 0; i < threads; ++i) {
    if (i % idiom_threads >= grid.block_size) continue;
    const auto [state, expected, found] = all[i];
    if (state == Reading::unavailable) {
      return skipped(Reason::function_absent, "this toolchain or its target lacks the barrier");
    }
    reads += state == Reading::has_read ? 1 : 0;
    if (state != Reading::untouched && found == expected) continue;
    const std::string who = concat("thread ", i % idiom_threads, " of block ", i / idiom_threads);
    if (state == Reading::untouched)
      return failed(FailureKind::nothing_ran, who + " left no trace");
    return failed(FailureKind::forbidden_outcome,
                  concat(who, " found 0x", std::hex, found, " in place of 0x", expected));
  }
  return passed(reads);
}

Outcome evaluate(cts::Context& context, const IdiomCase& one, const KernelId& id, Seed seed) {
  const Idiom idiom = one.idiom;
  Gpu& gpu = context.gpu();
  const Kernel kernel = gpu.kernel(id);
  if (is_of_cooperative_groups(idiom) && context.release.cuda) {
    return skipped(Reason::function_absent, "only HIP's cooperative groups are under test");
  }
  if (!kernel.exists()) return kernel.instead({});
  const platform::LaunchConfig grid{.blocks = one.blocks,
                                    .block_size = one.threads,
                                    .cluster_size = 1,
                                    .shared_bytes = 0,
                                    .is_cooperative = is_of_grid(idiom)};
  if (grid.is_cooperative && !gpu.device().cooperative_launch) {
    return skipped(Reason::no_cooperative_launch, "the device has no cooperative launch");
  }
  if (grid.is_cooperative && kernel.module != nullptr && context.release.hip.first < 6) {
    return skipped(Reason::no_cooperative_launch,
                   "this HIP has no cooperative launch for a kernel from a module");
  }
  const unsigned launches = (gpu.device().simulated ? 4 : 64)
                            << static_cast<int>(context.options.level);
  Random random(seed);
  std::uint64_t reads = 0;
  bool is_confirmed = false;
  for (unsigned i = 0; i < launches; ++i) {
    Outcome outcome = launch_and_judge(gpu, kernel, grid, false, random);
    if (outcome.status != Outcome::Status::pass) return outcome;
    reads += outcome.operations;
    is_confirmed = is_confirmed || launch_and_judge(gpu, kernel, grid, true, random).kind ==
                                       FailureKind::forbidden_outcome;
  }
  if (reads == 0)
    return skipped(Reason::never_met,
                   "no thread got as far as reading the data, so nothing was tested");
  if (is_confirmed) return passed(reads);
  return passed(reads, Reason::unconfirmed,
                "unconfirmed: the control passed too, so this case might miss a bug");
}

Case case_of(const IdiomCase& one) {
  const KernelId id = kernel_of(one.idiom, one.is_looped);
  const auto run = [=](cts::Context& context, Seed seed) {
    Outcome outcome = evaluate(context, one, id, seed);
    if (outcome.kind == FailureKind::forbidden_outcome ||
        outcome.kind == FailureKind::compiler_crash) {
      outcome.reproducer = [=, &device = context.device()] {
        return reproducer_of(one, patience(device), outcome, device);
      };
    }
    return outcome;
  };
  Parameters parameters;
  parameters.add("idiom", one.name, "").add("blocks", concat(one.blocks));
  if (one.threads != idiom_threads) parameters.add("threads", concat(one.threads));
  return {parameters.add_switch("looped", one.is_looped), {id}, run};
}

}  // namespace

KernelId kernel_of(Idiom idiom, bool is_looped) {
  return {"programs", KernelKey(idiom) + (is_looped ? looped_key : 0),
          is_barrier(idiom) ? Headers::runtime : Headers::none};
}

CaseLister lister_of(Idiom idiom, std::string_view name) {
  return [=](const Setup& /*setup*/) {
    std::vector<Case> cases;
    // Even numbers of blocks, and few enough to be on any GPU at once.
    for (const unsigned blocks : {2, 12}) {
      cases.push_back(case_of({idiom, name, blocks}));
      if (is_barrier(idiom)) cases.push_back(case_of({idiom, name, blocks, true}));
    }
    if (idiom == Idiom::first_to_signal) cases.push_back(case_of({idiom, name, 2, false, 32}));
    return cases;
  };
}

}  // namespace cts::programs

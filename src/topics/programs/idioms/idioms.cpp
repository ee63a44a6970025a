#include "idioms.hpp"

#include "cts/gpu/buffer.hpp"
#include "cts/gpu/device.hpp"
#include "cts/gpu/kernel.hpp"
#include "cts/gpu/stream.hpp"
#include "cts/random.hpp"
#include "cts/runner/options.hpp"
#include "cts/text.hpp"

namespace cts::programs {
namespace {

Buffer flags;
Buffer data;
Buffer readings;

unsigned patience() { return device().simulated ? 2000 : 20000; }

void* zeroed(Buffer& buffer, std::size_t bytes) {
  buffer.reserve(bytes);
  buffer.fill(0, bytes);
  return buffer.device_pointer();
}

Outcome launch_and_judge(const Kernel& kernel, platform::LaunchConfig grid, bool is_control,
                         Random& random) {
  const std::size_t threads = std::size_t{grid.blocks} * idiom_threads;
  const std::size_t table_bytes = 2 * threads * sizeof(std::uint32_t);
  IdiomArguments values{static_cast<std::uint32_t*>(zeroed(flags, table_bytes)),
                        static_cast<std::uint32_t*>(zeroed(data, table_bytes)),
                        static_cast<Reading*>(zeroed(readings, threads * sizeof(Reading))),
                        patience(),
                        static_cast<std::uint32_t>(random.next()),
                        is_control};
  void* arguments[] = {&values};
  kernel.launch(grid, arguments);
  synchronize();

  const std::vector<Reading> all = readings.download<Reading>(threads);
  std::uint64_t reads = 0;
  for (std::size_t i = 0; i < threads; ++i) {
    const auto [state, expected, found] = all[i];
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

Outcome evaluate(Idiom idiom, const Kernel& kernel, unsigned blocks, std::uint64_t seed) {
  if (is_of_cooperative_groups(idiom) && release_under_test().cuda) {
    return skipped(Reason::function_absent, "only HIP's cooperative groups are under test");
  }
  if (!kernel.exists()) return kernel.instead({});
  const platform::LaunchConfig grid{.blocks = blocks,
                                    .block_size = idiom_threads,
                                    .cluster_size = 1,
                                    .shared_bytes = 0,
                                    .is_cooperative = idiom == Idiom::grid_sync};
  if (grid.is_cooperative && !device().cooperative_launch) {
    return skipped(Reason::no_cooperative_launch, "the device has no cooperative launch");
  }
  if (grid.is_cooperative && kernel.module != nullptr && release_under_test().hip.first < 6) {
    return skipped(Reason::no_cooperative_launch, "this HIP has none for a module's kernel");
  }
  const unsigned launches = (device().simulated ? 4 : 64) << static_cast<int>(options().level);
  Random random(seed);
  std::uint64_t reads = 0;
  bool is_confirmed = false;
  for (unsigned i = 0; i < launches; ++i) {
    Outcome outcome = launch_and_judge(kernel, grid, false, random);
    if (outcome.status == Outcome::Status::fail) return outcome;
    reads += outcome.operations;
    is_confirmed = is_confirmed || launch_and_judge(kernel, grid, true, random).kind ==
                                       FailureKind::forbidden_outcome;
  }
  if (reads == 0) return skipped(Reason::never_met, "no thread got as far as the data");
  if (is_confirmed) return passed(reads);
  return passed(reads, Reason::unconfirmed, "unconfirmed: its control is right too");
}

}  // namespace

void run_idiom(Idiom idiom, std::string_view name) {
  const KernelId id{"programs", KernelKey(idiom),
                    is_barrier(idiom) ? Headers::runtime : Headers::none};
  // Even numbers, and few enough to be on any GPU at once.
  for (const unsigned blocks : {2U, 12U}) {
    run_case(Parameters().add("idiom", name, "").add("blocks", concat(blocks)), id,
             [&](std::uint64_t seed) {
               Outcome outcome = evaluate(idiom, find_kernel(id), blocks, seed);
               if (outcome.kind == FailureKind::forbidden_outcome ||
                   outcome.kind == FailureKind::compiler_crash) {
                 outcome.reproducer = [=] {
                   return reproducer_of(idiom, name, blocks, patience(), outcome, device());
                 };
               }
               return outcome;
             });
  }
}

}  // namespace cts::programs

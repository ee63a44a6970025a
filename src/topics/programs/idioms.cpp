#include "idioms.hpp"

#include "cts/gpu/buffer.hpp"
#include "cts/gpu/kernel.hpp"
#include "cts/gpu/runtime.hpp"
#include "cts/random.hpp"
#include "cts/runner/options.hpp"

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

Outcome launch_and_judge(const Kernel& kernel, bool is_control, unsigned blocks, Random& random) {
  const std::size_t threads = std::size_t{blocks} * idiom_threads;
  const std::size_t table_bytes = 2 * threads * sizeof(std::uint32_t);
  IdiomArguments values{static_cast<std::uint32_t*>(zeroed(flags, table_bytes)),
                        static_cast<std::uint32_t*>(zeroed(data, table_bytes)),
                        static_cast<Reading*>(zeroed(readings, threads * sizeof(Reading))),
                        patience(),
                        static_cast<std::uint32_t>(random.next()),
                        is_control};
  void* arguments[] = {&values};
  kernel.launch({blocks, idiom_threads, 1, 0}, arguments);
  check(hipDeviceSynchronize(), "hipDeviceSynchronize");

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

Outcome evaluate(const Kernel& kernel, unsigned blocks, std::uint64_t seed) {
  if (!kernel.exists()) return kernel.instead({});
  const unsigned launches = (device().simulated ? 4 : 64) << static_cast<int>(options().level);
  Random random(seed);
  std::uint64_t reads = 0;
  bool is_confirmed = false;
  for (unsigned i = 0; i < launches; ++i) {
    Outcome outcome = launch_and_judge(kernel, false, blocks, random);
    if (outcome.status == Outcome::Status::fail) return outcome;
    reads += outcome.operations;
    is_confirmed = is_confirmed || launch_and_judge(kernel, true, blocks, random).kind ==
                                       FailureKind::forbidden_outcome;
  }
  if (reads == 0) return skipped(Reason::never_met, "no thread got as far as the data");
  if (is_confirmed) return passed(reads);
  return passed(reads, Reason::unconfirmed, "unconfirmed: with relaxed atomics, it is still right");
}

}  // namespace

void run_idiom(Idiom idiom, std::string_view name) {
  const KernelId id{"programs", KernelKey(idiom)};
  // Even numbers, and few enough to be on any GPU at once.
  for (const unsigned blocks : {2U, 12U}) {
    run_case(Parameters().add("idiom", name, "").add("blocks", concat(blocks)), id,
             [&](std::uint64_t seed) {
               Outcome outcome = evaluate(find_kernel(id), blocks, seed);
               if (outcome.kind == FailureKind::forbidden_outcome) {
                 outcome.reproducer = [=] {
                   return reproducer_of(name, blocks, patience(), outcome, device());
                 };
               }
               return outcome;
             });
  }
}

}  // namespace cts::programs

// The example of pinned memory in docs/extending.md. The value tests already cover what it checks,
// so it runs only when a filter names it.
#include "unit/standalone/standalone.hpp"

namespace cts {
namespace {

const Scenario scenario{
    "Threads that each add 1 to a counter in pinned host memory lose no update.",
    "https://llvm.org/docs/LangRef.html#atomicrmw-instruction"};

__global__ void count(unsigned* counter) { atomicAdd_system(counter, 1U); }

Outcome count_in_pinned_memory(Context& context, Seed /*seed*/) {
  if (!context.device().host_atomics) {
    return skipped(Reason::no_link_atomics, "the link to the host carries no atomics");
  }
  const PinnedArray<unsigned> counter(context, {0});
  count<<<4, 256>>>(counter.data());
  const unsigned total = counter.download()[0];
  if (total != 1024) return failed(FailureKind::wrong_final, concat("the counter is ", total));
  return passed(1024);
}

TEST_CASE("Example_Pinned_Counter", "[.]") {
  list_cases([](const Setup& /*setup*/) {
    return std::vector<Case>{{Parameters().add("blocks", "4"), Needs{}, count_in_pinned_memory}};
  });
}

}  // namespace
}  // namespace cts

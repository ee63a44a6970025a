#include "unit/standalone/standalone.hpp"

namespace cts {
namespace {

const Scenario scenario{"Threads that each add 1 to a counter draw consecutive tickets, once each.",
                        "https://llvm.org/docs/LangRef.html#atomicrmw-instruction"};

__global__ void draw_tickets(unsigned* counter, unsigned* tickets) {
  tickets[blockIdx.x * blockDim.x + threadIdx.x] = atomicAdd(counter, 1U);
}

Outcome draw_and_check(unsigned blocks, Context& context, Seed seed) {
  const unsigned first = seed % 1000;
  const DeviceArray<unsigned> counter(context, {first});
  const DeviceArray<unsigned> tickets(context, std::vector<unsigned>(blocks * 256UL, ~0U));
  draw_tickets<<<blocks, 256>>>(counter.data(), tickets.data());
  std::vector<unsigned> drawn = tickets.download();
  std::sort(drawn.begin(), drawn.end());
  for (unsigned i = 0; i < drawn.size(); ++i) {
    if (drawn[i] == first + i) continue;
    return failed(FailureKind::wrong_return, concat("ticket ", i, " is ", drawn[i]));
  }
  return passed(drawn.size());
}

TEST_CASE("Unit_atomicAdd_Positive_Tickets", "[atomics][fn:atomicAdd][wrapper][agent]") {
  list_cases([](const Setup& /*setup*/) {
    std::vector<Case> cases;
    for (const unsigned blocks : {1U, 16U}) {
      cases.push_back({Parameters().add("blocks", concat(blocks)), Needs{},
                       std::bind_front(draw_and_check, blocks)});
    }
    return cases;
  });
}

}  // namespace
}  // namespace cts

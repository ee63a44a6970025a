// Runs on a device. Participants that merely took turns would pass the oracle and prove nothing.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <unordered_map>

#include "cts/abi/value_kernels.hpp"
#include "tests/gpu/on_device.hpp"
#include "topics/values/launch.hpp"
#include "topics/values/oracle/oracle.hpp"

namespace cts::values {
namespace {

// How often the first cell passed from one participant to another. An exchange's operands all
// differ, so its returned values give the order away.
unsigned handovers(const Plan& plan, const Observation& seen) {
  const Cell& cell = plan.cells.front();
  std::unordered_map<Bits, Slot> replacer;
  for (const Slot slot : plan.members_of(cell)) replacer[seen.results[slot].value] = slot;
  unsigned count = 0;
  Slot slot = replacer.at(cell.initial);
  for (std::size_t step = 1; step < cell.member_count; ++step) {
    const Slot next = replacer.at(plan.steps[slot].operand);
    count += slot / plan.layout.slots_each() != next / plan.layout.slots_each() ? 1 : 0;
    slot = next;
  }
  return count;
}

TEST_CASE("The participants' operations interleave on one cell") {
  const Parties parties = GENERATE(Parties::two_streams, Parties::host_and_gpu, Parties::peers,
                                   Parties::host_and_peers);
  Case test_case{.kernel = plain_kernel(Api::api_atomicExch_system, Type::u64),
                 .pattern = Pattern::same,
                 .memory = Memory::host_coherent,
                 .parties = parties};
  test_case.kernel.any_memory = true;
  // A busy machine can keep the host's threads from their turn, so there are several tries.
  bool interleaved = false;
  for (std::uint64_t seed = 0; seed < 500 && !interleaved; ++seed) {
    const Plan plan = make_plan(test_case, test_gpu().device(), seed);
    const Observation seen = launch(test_gpu(), plan, test_case.memory, parties);
    REQUIRE(judge(plan, seen).status == Outcome::Status::pass);
    interleaved = handovers(plan, seen) >= 2 * plan.layout.participants;
  }
  INFO(parameters_of(test_case).name());
  CHECK(interleaved);
}

}  // namespace
}  // namespace cts::values

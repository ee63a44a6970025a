// Runs on hipsim, without the lock with which the runner gives it to one case at a time.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>

#include "cts/parallel.hpp"
#include "tests/gpu/on_device.hpp"
#include "topics/litmus/run.hpp"

namespace cts::litmus {
namespace {

TEST_CASE("Threads still meet when 16 streams share the hardware queues") {
  const Primitive primitive{Api::api___hip_atomic_store};
  const std::vector<cts::Case> cases = lister_of([&](Level /*level*/) {
    Cases all = with_outsider(primitive, Level::standard, Outsider::host);
    std::ranges::copy(on_one_gpu(primitive, Level::quick, {Ordering::seq_cst}),
                      std::back_inserter(all));
    return all;
  })(test_context());

  constexpr std::size_t streams = 16;
  REQUIRE(cases.size() > streams);
  HipMachine machine;
  std::vector<Outcome> outcomes(cases.size());
  in_parallel(streams, streams, [&](std::size_t stream) {
    Context context(test_context(), machine);
    context.shares_gpu = true;
    for (std::size_t i = stream; i < cases.size(); i += streams) {
      outcomes[i] = cases[i].run(context, i);
    }
  });
  for (std::size_t i = 0; i < cases.size(); ++i) {
    INFO(cases[i].parameters.name() << ": " << outcomes[i].message);
    CHECK(outcomes[i].status == Outcome::Status::pass);
  }
}

}  // namespace
}  // namespace cts::litmus

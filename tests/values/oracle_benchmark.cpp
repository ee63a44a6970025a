// Times the oracle on the plans that fill a device, for two sizes of device a factor of ten apart.
#include <algorithm>
#include <cstdio>
#include <ctime>
#include <limits>

#include "cts/abi/value_kernels.hpp"
#include "serial_machine.hpp"
#include "topics/values/oracle/oracle.hpp"

namespace cts::values::testing {
namespace {

// The best of a few runs, since the others only add the machine's noise.
double seconds_to_judge(const Plan& plan, const Observation& seen) {
  std::clock_t best = std::numeric_limits<std::clock_t>::max();
  for (int run = 0; run < 5; ++run) {
    const std::clock_t start = std::clock();
    const Outcome outcome = judge(plan, seen);
    best = std::min(best, std::clock() - start);
    if (outcome.status != Outcome::Status::pass) throw std::logic_error(outcome.message);
  }
  return static_cast<double>(best) / CLOCKS_PER_SEC;
}

void measure(unsigned compute_units) {
  Device device = make_device();
  device.compute_units = compute_units;
  std::size_t operations = 0;
  double seconds = 0;
  for (const KernelSpec& kernel :
       {plain_kernel(Api::api_atomicAdd, Type::u64), plain_kernel(Api::api_atomicAdd, Type::f32),
        plain_kernel(Api::api_atomicMin, Type::i32), plain_kernel(Api::api_atomicCAS, Type::u32)}) {
    const Plan plan = make_plan(
        {.kernel = kernel, .pattern = Pattern::same, .grid = Grid::fills_device}, device, 1);
    seconds += seconds_to_judge(plan, execute(plan, 1, correct(plan)));
    operations += plan.members.size();
  }
  std::printf("oracle: %zu operations in %.6f s\n", operations, seconds);
}

}  // namespace
}  // namespace cts::values::testing

int main() {
  try {
    cts::values::testing::measure(30);
    cts::values::testing::measure(300);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "the oracle rejected a correct run: %s\n", error.what());
    return 1;
  }
}

// Times the oracle on the plans that fill a device, for two sizes of device a factor of ten apart.
#include <algorithm>
#include <chrono>
#include <cstdio>

#include "cts/kernel_products.hpp"
#include "cts/oracle.hpp"
#include "serial_machine.hpp"

namespace cts::testing {
namespace {

// The best of a few runs, since the others only add the machine's noise.
double seconds_to_judge(const Plan& plan, const Observation& seen) {
  std::chrono::duration<double> best = std::chrono::hours(1);
  for (int run = 0; run < 5; ++run) {
    const auto start = std::chrono::steady_clock::now();
    const Outcome outcome = judge(plan, seen);
    best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
    if (outcome.status != Outcome::Status::pass) throw std::logic_error(outcome.message);
  }
  return best.count();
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
}  // namespace cts::testing

int main() {
  try {
    cts::testing::measure(30);
    cts::testing::measure(300);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "the oracle rejected a correct run: %s\n", error.what());
    return 1;
  }
}

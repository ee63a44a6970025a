// Runs on a device, for test_faults_in_slices.py. Launches plans that fill a device, whole
// or in their slices, and stops at the first that goes wrong.
#include <iostream>

#include "cts/abi/value_kernels.hpp"
#include "tests/gpu/on_device.hpp"
#include "topics/values/launch.hpp"
#include "topics/values/oracle/oracle.hpp"

namespace cts::values {
namespace {

// Those whose results this toolchain gets right, and this device has to.
std::vector<Case> cases() {
  std::vector<Case> all;
  for (const Type type : {Type::i32, Type::u64, Type::f32, Type::f64, Type::i16, Type::u8}) {
    for (const ApiInfo& api : api_table) {
      const bool compares = info(api.operation).kind == OperationInfo::min_max;
      if (!api.types.contains(type) || (compares && info(type).format.is_float())) continue;
      if (api.family != Family::builtin && api.family != Family::system_wrapper) continue;
      KernelSpec kernel = plain_kernel(Api(&api - std::begin(api_table)), type);
      kernel.scope = Scope::system;
      kernel.any_memory = true;
      kernel.discards = kernel.discards || api.family == Family::system_wrapper;
      if (!test_gpu().kernel(kernel_id("values", kernel)).exists()) continue;
      for (const Pattern pattern : all_patterns) {
        all.push_back({kernel, pattern, pattern == Pattern::same ? Mask::random : Mask::all,
                       Block::several_waves, Memory::host_noncoherent, Parties::one_kernel,
                       Grid::fills_device});
      }
    }
  }
  return all;
}

}  // namespace
}  // namespace cts::values

int main(int argc, char** argv) try {
  using namespace cts;
  using namespace cts::values;
  const std::string_view how = argc > 1 ? argv[1] : "";
  test_context().shares_gpu = how == "shared";
  Device larger = test_gpu().device();  // so that there are more than two slices
  larger.compute_units = 8;
  unsigned right = 0;
  unsigned sliced = 0;
  for (const values::Case& each : cases()) {
    Plan plan = make_plan(each, larger, right);
    sliced += plan.slices.empty() ? 0 : 1;
    if (how == "whole") plan.slices.clear();
    const Outcome outcome = judge(plan, launch(test_gpu(), plan, each.memory, each.parties));
    if (outcome.status != Outcome::Status::pass) {
      std::cout << right << " right, and then " << outcome.message << '\n';
      return 1;
    }
    ++right;
  }
  std::cout << sliced << " with slices, of " << right << " right\n";
} catch (const std::exception& error) {
  std::cout << error.what() << '\n';
  return 1;
}

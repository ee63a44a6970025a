#include "register.hpp"

namespace cts::programs {
namespace {

const Scenario scenario{
    "Each __builtin_amdgcn_* atomic that the target has gives the results of some serial order of "
    "the calls. Generated kernels vary its address, its operand, the use of its result and the "
    "control flow around it.",
    "https://llvm.org/docs/AMDGPUUsage.html#llvm-ir-intrinsics"};

[[maybe_unused]] const bool registered = [] {
  for (const ApiInfo& api : api_table) {
    if (api.family != Family::amdgcn || !has_programs(api)) continue;
    register_programs(
        concat("Contexts_Of - ", api.name), "[atomics][generated][amdgcn]" + tag_for(api.name),
        {Kind::context, {{{"function", api.name}}}}, {.quick = 1, .standard = 8, .full = 80});
  }
  return true;
}();

}  // namespace
}  // namespace cts::programs

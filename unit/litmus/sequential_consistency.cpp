#include "names.hpp"

namespace cts::litmus {
namespace {

const Scenario scenario{
    "All threads agree on one order of the seq_cst operations, which rules out store buffering, "
    "2+2W and IRIW as well as all that acquire and release do. A relaxed control runs beside each "
    "test.",
    "https://llvm.org/docs/AMDGPUUsage.html#memory-model"};

[[maybe_unused]] const bool registered = [] {
  for_each_builtin([](Primitive primitive) {
    register_test(concat("Unit_", subject_of(primitive), "_Positive_Sequential_Consistency"),
                  tags_for(primitive, scope_tags(primitive)), lister_of([=](Level level) {
                    return on_one_gpu(primitive, level, {Ordering::seq_cst});
                  }));
  });
  return true;
}();

}  // namespace
}  // namespace cts::litmus

#include "names.hpp"

namespace cts::litmus {
namespace {

const Scenario scenario{
    "All threads agree on one order of the seq_cst operations. That forbids the weak outcomes of "
    "store buffering, 2+2W and IRIW, and every outcome that acquire and release forbid. A relaxed "
    "control runs with each test, to show that the machine can give the forbidden outcome.",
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

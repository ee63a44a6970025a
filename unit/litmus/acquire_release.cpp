#include "names.hpp"

namespace cts::litmus {
namespace {

const Scenario scenario{
    "What a thread wrote before a release is visible to a thread whose acquire reads that "
    "release: message passing, load buffering, a release sequence and a chain of scopes. The "
    "threads sit as far apart as the scope allows. A relaxed control runs beside each test, to "
    "show that the machine can give the forbidden outcome.",
    "https://llvm.org/docs/AMDGPUUsage.html#memory-model"};

[[maybe_unused]] const bool registered = [] {
  for_each_builtin([](Primitive primitive) {
    register_test(concat("Unit_", subject_of(primitive), "_Positive_Acquire_Release"),
                  tags_for(primitive, scope_tags(primitive)), lister_of([=](Level level) {
                    return on_one_gpu(primitive, level,
                                      {Ordering::release_acquire, Ordering::acq_rel});
                  }));
  });
  return true;
}();

}  // namespace
}  // namespace cts::litmus

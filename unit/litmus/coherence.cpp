#include "names.hpp"

namespace cts::litmus {
namespace {

const Scenario scenario{
    "Even relaxed accesses to one location have one order, which every thread sees. The control "
    "does the same on two locations, where nothing is promised.",
    "https://llvm.org/docs/LangRef.html#atomic-memory-ordering-constraints"};

TEST_CASE("Unit___hip_atomic_load_store_Positive_Coherence",
          tags_for(Primitive{}, scope_tags({}))) {
  list_cases(lister_of([](Level level) { return on_one_gpu({}, level, {Ordering::relaxed}); }));
}

}  // namespace
}  // namespace cts::litmus

#include "names.hpp"

namespace cts::litmus {
namespace {

const Scenario scenario{
    "System scope orders accesses between a GPU and the host, and between two GPUs. The first or "
    "the last thread of each litmus test runs on the host or on the second GPU.",
    "https://llvm.org/docs/AMDGPUUsage.html#memory-model"};

// The builtins share a name, as a test's types do, and so a ctest process.
[[maybe_unused]] const bool registered = [] {
  for_each_builtin([](Primitive primitive) {
    register_test("Unit_Memory_Order_Positive_Host_And_GPU - " + subject_of(primitive),
                  tags_for(primitive, "[system][host]"), lister_of([=](Level level) {
                    return with_outsider(primitive, level, Outsider::host);
                  }));
    register_test("Unit_Memory_Order_Positive_Peer_GPUs - " + subject_of(primitive),
                  tags_for(primitive, "[system][multigpu]"), lister_of([=](Level level) {
                    return with_outsider(primitive, level, Outsider::peer);
                  }));
  });
  return true;
}();

}  // namespace
}  // namespace cts::litmus

#include "topics/litmus/lisa/run_lisa.hpp"
#include "unit/table_test.hpp"

namespace cts::litmus::lisa {
namespace {

const Scenario scenario{
    "Litmus tests that were generated from the memory model end only in states that the model "
    "allows. They cover every critical cycle of up to four threads, and each has only the "
    "orderings "
    "that it needs. Its control lacks one of them, to show that the machine can give a forbidden "
    "outcome. The compiler under test compiles them at run time.",
    "https://llvm.org/docs/AMDGPUMemoryModel.html"};

[[maybe_unused]] const bool registered = [] {
  const std::string name = "Unit_Memory_Model_Positive_";
  const std::string tags = "[atomics][memorder][model]";
  register_test(name + "Two_Threads", tags, generated_with_threads(2));
  register_test(name + "Three_Threads", tags, generated_with_threads(3));
  register_test(name + "Four_Threads", tags, generated_with_threads(4));
  register_test(name + "Peer_GPUs", tags + "[multigpu]", generated_for_peers());
  return true;
}();

}  // namespace
}  // namespace cts::litmus::lisa

#include "functions.hpp"

namespace cts::values {
namespace {

const Scenario scenario{
    "An atomic at system scope is atomic between the host and a GPU. Host threads work on the "
    "same pinned memory as one GPU, or two, at the same time.",
    "https://rocm.docs.amd.com/en/latest/reference/gpu-atomics-operation.html"};

Cases with_host(const Subject& subject, Parties parties) {
  Case test_case{
      .kernel = widest_kernel(subject), .memory = Memory::host_coherent, .parties = parties};
  CaseList list(subject.level);
  list.add_patterns(test_case, {});
  if (parties == Parties::host_and_gpu && subject.level != Level::quick) {
    test_case.memory = Memory::host_registered;
    test_case.mask = Mask::random;
    list.add(test_case);
  }
  return list.take();
}

#define TESTS(function, tags, ...)                                                         \
  TEMPLATE_TEST_CASE("Unit_" #function "_Positive_Host_And_GPU",                           \
                     "[atomics][fn:" #function "][rmw][system][host]" tags, __VA_ARGS__) { \
    list_cases(with_host, SUBJECT(function), Parties::host_and_gpu);                       \
  }                                                                                        \
  TEMPLATE_TEST_CASE("Unit_" #function "_Positive_Host_And_Peer_GPUs",                     \
                     "[atomics][fn:" #function "][rmw][system][host][multigpu]" tags,      \
                     __VA_ARGS__) {                                                        \
    list_cases(with_host, SUBJECT(function), Parties::host_and_peers);                     \
  }

HIP_BUILTINS(TESTS, "[builtin]", SUBWORDS)
SCOPED_BUILTINS(TESTS, "[scoped]", SUBWORDS)
GNU_BUILTINS(TESTS, "[gnu]", SUBWORDS)
SYSTEM_WRAPPERS(TESTS, "[wrapper]")

}  // namespace
}  // namespace cts::values

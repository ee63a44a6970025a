#include "functions.hpp"

namespace cts::values {
namespace {

const Scenario scenario{
    "An atomic at system scope is atomic between GPUs. Two GPUs work on the same locations at "
    "once, in the first GPU's fine-grained memory and in the host's memory.",
    "https://rocm.docs.amd.com/en/latest/reference/gpu-atomics-operation.html"};

Cases peers(const Subject& subject, std::optional<Pattern> only_pattern) {
  CaseList list(subject.level);
  for (const Memory memory : {Memory::host_coherent, Memory::fine_grained}) {
    if (memory == Memory::host_coherent && subject.level == Level::quick) continue;
    list.add_patterns(
        {.kernel = widest_kernel(subject), .memory = memory, .parties = Parties::peers},
        only_pattern);
  }
  return list.take();
}

#define TESTS(function, tags, ...)                                                             \
  TEMPLATE_TEST_CASE("Unit_" #function "_Positive_Peer_GPUs",                                  \
                     "[atomics][fn:" #function "][rmw][system][multigpu]" tags, __VA_ARGS__) { \
    list_cases(peers, SUBJECT(function), std::nullopt);                                        \
  }

HIP_BUILTINS(TESTS, "[builtin]", SUBWORDS)
SCOPED_BUILTINS(TESTS, "[scoped]", SUBWORDS)

#define PATTERN_TESTS(function, tags, ...)                                                     \
  TEMPLATE_TEST_CASE("Unit_" #function "_Positive_Peer_GPUs_Same_Address",                     \
                     "[atomics][fn:" #function "][rmw][system][multigpu]" tags, __VA_ARGS__) { \
    list_cases(peers, SUBJECT(function), Pattern::same);                                       \
  }                                                                                            \
  TEMPLATE_TEST_CASE("Unit_" #function "_Positive_Peer_GPUs_Adjacent_Addresses",               \
                     "[atomics][fn:" #function "][rmw][system][multigpu]" tags, __VA_ARGS__) { \
    list_cases(peers, SUBJECT(function), Pattern::adjacent);                                   \
  }                                                                                            \
  TEMPLATE_TEST_CASE("Unit_" #function "_Positive_Peer_GPUs_Scattered_Addresses",              \
                     "[atomics][fn:" #function "][rmw][system][multigpu]" tags, __VA_ARGS__) { \
    list_cases(peers, SUBJECT(function), Pattern::scattered);                                  \
  }

SYSTEM_WRAPPERS(PATTERN_TESTS, "[wrapper]")

}  // namespace
}  // namespace cts::values

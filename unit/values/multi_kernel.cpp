#include "functions.hpp"

namespace cts::values {
namespace {

const Scenario scenario{
    "An atomic at agent scope is atomic between kernels. Two kernels, in two streams of one GPU, "
    "work on the same memory locations at once.",
    "https://llvm.org/docs/AMDGPUUsage.html#memory-scopes"};

Cases two_streams(const Subject& subject, std::optional<Pattern> only_pattern) {
  CaseList list(subject.level);
  list.add_patterns(
      {.kernel = plain_kernel(subject.api, subject.type), .parties = Parties::two_streams},
      only_pattern);
  return list.take();
}

#define TESTS(function, tags, ...)                                                  \
  TEMPLATE_TEST_CASE("Unit_" #function "_Positive_Multi_Kernel",                    \
                     "[atomics][fn:" #function "][rmw][agent]" tags, __VA_ARGS__) { \
    list_cases(two_streams, SUBJECT(function), std::nullopt);                       \
  }

HIP_BUILTINS(TESTS, "[builtin]", SUBWORDS)
SCOPED_BUILTINS(TESTS, "[scoped]", SUBWORDS)

#define PATTERN_TESTS(function, tags, ...)                                           \
  TEMPLATE_TEST_CASE("Unit_" #function "_Positive_Multi_Kernel_Same_Address",        \
                     "[atomics][fn:" #function "][rmw][agent]" tags, __VA_ARGS__) {  \
    list_cases(two_streams, SUBJECT(function), Pattern::same);                       \
  }                                                                                  \
  TEMPLATE_TEST_CASE("Unit_" #function "_Positive_Multi_Kernel_Adjacent_Addresses",  \
                     "[atomics][fn:" #function "][rmw][agent]" tags, __VA_ARGS__) {  \
    list_cases(two_streams, SUBJECT(function), Pattern::adjacent);                   \
  }                                                                                  \
  TEMPLATE_TEST_CASE("Unit_" #function "_Positive_Multi_Kernel_Scattered_Addresses", \
                     "[atomics][fn:" #function "][rmw][agent]" tags, __VA_ARGS__) {  \
    list_cases(two_streams, SUBJECT(function), Pattern::scattered);                  \
  }

AGENT_WRAPPERS(PATTERN_TESTS, "[wrapper]")

}  // namespace
}  // namespace cts::values

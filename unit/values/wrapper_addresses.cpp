#include "at_scope.hpp"

namespace cts::values {
namespace {

const Scenario scenario{
    "A wrapper such as atomicAdd is atomic among all the threads of one GPU, whether a wave's "
    "lanes use the same address, neighbouring addresses, or addresses in different cache lines.",
    "https://rocm.docs.amd.com/projects/HIP/en/latest/how-to/"
    "hip_cpp_language_extensions.html#atomic-functions"};

#define TESTS(function, tags, ...)                                             \
  TEMPLATE_TEST_CASE("Unit_" #function "_Positive_SameAddress",                \
                     "[atomics][fn:" #function "][rmw]" tags, __VA_ARGS__) {   \
    list_cases(at_scope, SUBJECT(function), Scope::agent, Pattern::same);      \
  }                                                                            \
  TEMPLATE_TEST_CASE("Unit_" #function "_Positive_Adjacent_Addresses",         \
                     "[atomics][fn:" #function "][rmw]" tags, __VA_ARGS__) {   \
    list_cases(at_scope, SUBJECT(function), Scope::agent, Pattern::adjacent);  \
  }                                                                            \
  TEMPLATE_TEST_CASE("Unit_" #function "_Positive_Scattered_Addresses",        \
                     "[atomics][fn:" #function "][rmw]" tags, __VA_ARGS__) {   \
    list_cases(at_scope, SUBJECT(function), Scope::agent, Pattern::scattered); \
  }

AGENT_WRAPPERS(TESTS, "[wrapper][agent]")

#define SYSTEM_TESTS(function, tags, ...)                                    \
  TEMPLATE_TEST_CASE("Unit_" #function "_Positive_One_GPU",                  \
                     "[atomics][fn:" #function "][rmw]" tags, __VA_ARGS__) { \
    list_cases(at_scope, SUBJECT(function), std::nullopt, std::nullopt);     \
  }

SYSTEM_WRAPPERS(SYSTEM_TESTS, "[wrapper][system]")

// hip-tests has a name of its own for this one.
TEMPLATE_TEST_CASE("Unit_unsafe_atomic_add_half_and_bfloat",
                   "[atomics][fn:unsafeAtomicAdd][wrapper][rmw][agent]", HALVES) {
  list_cases(at_scope, SUBJECT(unsafeAtomicAdd), std::nullopt, std::nullopt);
}

}  // namespace
}  // namespace cts::values
